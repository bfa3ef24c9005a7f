import { claimsOf, type PlacedSentence, type Section } from "#lib/domain/article/body";
import { type Finding, flagsOf, isFlagged, VERDICTS } from "#lib/domain/checking/verdict";
import type { EntryLink } from "#lib/domain/disagreements/entry";
import type { Decision, Review, SignOff } from "./review";
import type { Changes, SentenceChange } from "./second-pass";
import type { StaleSentence } from "./stale";

/** Where a sentence of a verified page stands, and why it is flagged. */
export type SentenceResult = {
  /** Null where the page has no lines: a library document, a PDF or an office file. */
  line: number | null;
  flags: { kind: string; reason: string; strength: number }[];
  /** The key that dismisses its flags, here and in a repository's file. Null if it has none. */
  dismissalKey: string | null;
};

/** All that is known about one revision's sentences. */
export type Audit = {
  sections: Section[];
  findings: Record<string, Finding>;
  review: Review;
  stale: StaleSentence[];
  signOff: SignOff | null;
  /** Since the last sign-off, or else since the review began. */
  changes: Changes;
  /** Set for a verified page, whose flags are those of the `verify` command. */
  results?: Record<string, SentenceResult>;
  /** For the sentences whose sources disagree. */
  disagreements?: Record<string, EntryLink>;
};

/** `flagged` waits for a decision; `sound` needs none. */
export type Standing = "stale" | "rejected" | "flagged" | "accepted" | "sound";

export type AuditRow = PlacedSentence & {
  finding: Finding | undefined;
  stale: StaleSentence[];
  change: SentenceChange | undefined;
  /** Empty unless the sentence is flagged. */
  concerns: string[];
  /** What an acceptance must have been shown: the concerns, or on a verified page the key that dismisses them. */
  toSee: string[];
  result: SentenceResult | undefined;
  disagreement?: EntryLink;
  decision: Decision | undefined;
  standing: Standing;
};

function standingOf(toSee: string[], decision: Decision | undefined, stale: boolean): Standing {
  if (stale) return "stale";
  if (decision?.choice === "rejected") return "rejected";
  if (toSee.some((one) => !decision?.seen.includes(one))) return "flagged";
  return decision ? "accepted" : "sound";
}

/** In reading order. */
export function auditRows({ sections, findings, review, stale, changes, results, disagreements }: Audit): AuditRow[] {
  return claimsOf(sections).map((placed) => {
    const { id } = placed.sentence;
    const [finding, decision] = [findings[id], review.decisions[id]];
    const own = stale.filter(({ sentenceId }) => sentenceId === id);
    const result = results?.[id];
    const concerns = (result?.flags ?? flagsOf(finding)).map(({ kind }) => kind);
    const toSee = result?.dismissalKey ? [result.dismissalKey] : concerns;
    const standing = standingOf(toSee, decision, own.length > 0);
    return {
      ...placed,
      finding,
      stale: own,
      change: changes.sentences[id],
      concerns,
      toSee,
      result,
      disagreement: disagreements?.[id],
      decision,
      standing,
    };
  });
}

export function needsALook({ standing }: AuditRow): boolean {
  return standing === "stale" || standing === "rejected" || standing === "flagged";
}

/** What one key may accept. A page that is held to contradictions alone has sentences that are unflagged and unsupported. */
export function isPlainlySupported({ standing, change, finding }: AuditRow): boolean {
  return standing === "sound" && !change && !isFlagged(finding);
}

// A conflict or a lost scope is a known fault, so it ranks above a sentence that is merely unchecked.
const WORST_FIRST = VERDICTS.flatMap((verdict) =>
  verdict === "unchecked"
    ? ["conflict", "scope", "heading", verdict]
    : verdict === "contradicted"
      ? [verdict, "stale"]
      : [verdict],
);

function severity({ stale, concerns }: AuditRow): number {
  if (stale.length > 0) return -1;
  return Math.min(WORST_FIRST.length, ...concerns.map((concern) => WORST_FIRST.indexOf(concern)));
}

const strength = ({ result }: AuditRow) => Math.max(0, ...(result?.flags.map((flag) => flag.strength) ?? []));

/** Equals stay in reading order. Decisions play no part, so the order holds still while a reviewer works. */
export function worstFirst(rows: AuditRow[]): AuditRow[] {
  return rows.toSorted((a, b) => severity(a) - severity(b) || strength(b) - strength(a));
}
