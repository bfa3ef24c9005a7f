import { claimsOf, type PlacedSentence, type Section } from "#lib/domain/article/body";
import { type Finding, flagsOf, VERDICTS } from "#lib/domain/checking/verdict";
import type { Decision, Review, SignOff } from "./review";
import type { Changes, SentenceChange } from "./second-pass";
import type { StaleSentence } from "./stale";

/** All that is known about one revision's sentences. */
export type Audit = {
  sections: Section[];
  findings: Record<string, Finding>;
  review: Review;
  stale: StaleSentence[];
  signOff: SignOff | null;
  /** Since the last sign-off, or else since the review began. */
  changes: Changes;
};

/** `flagged` waits for a decision; `sound` needs none. */
export type Standing = "stale" | "rejected" | "flagged" | "accepted" | "sound";

export type AuditRow = PlacedSentence & {
  finding: Finding | undefined;
  stale: StaleSentence[];
  change: SentenceChange | undefined;
  /** Empty unless the sentence is flagged. */
  concerns: string[];
  decision: Decision | undefined;
  standing: Standing;
};

function standingOf(concerns: string[], decision: Decision | undefined, stale: boolean): Standing {
  if (stale) return "stale";
  if (decision?.choice === "rejected") return "rejected";
  if (concerns.some((concern) => !decision?.seen.includes(concern))) return "flagged";
  return decision ? "accepted" : "sound";
}

/** In reading order. */
export function auditRows({ sections, findings, review, stale, changes }: Audit): AuditRow[] {
  return claimsOf(sections).map((placed) => {
    const { id } = placed.sentence;
    const [finding, decision] = [findings[id], review.decisions[id]];
    const own = stale.filter(({ sentenceId }) => sentenceId === id);
    const concerns = flagsOf(finding).map(({ kind }) => kind);
    const standing = standingOf(concerns, decision, own.length > 0);
    return { ...placed, finding, stale: own, change: changes.sentences[id], concerns, decision, standing };
  });
}

export function needsALook({ standing }: AuditRow): boolean {
  return standing === "stale" || standing === "rejected" || standing === "flagged";
}

// A conflict or a lost scope is a known fault, so it ranks above a sentence that is merely unchecked.
const WORST_FIRST = VERDICTS.flatMap((verdict) =>
  verdict === "unchecked" ? ["conflict", "scope", "heading", verdict] : [verdict],
);

function severity({ stale, concerns }: AuditRow): number {
  if (stale.length > 0) return -1;
  return Math.min(WORST_FIRST.length, ...concerns.map((concern) => WORST_FIRST.indexOf(concern)));
}

/** Equals stay in reading order. Decisions play no part, so the order holds still while a reviewer works. */
export function worstFirst(rows: AuditRow[]): AuditRow[] {
  return rows.toSorted((a, b) => severity(a) - severity(b));
}
