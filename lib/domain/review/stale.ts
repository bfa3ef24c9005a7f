import type { Passage, Unit } from "#lib/domain/library/document";
import { type Evidence, scopeOf, unitsOf } from "#lib/domain/run/research";

/** Some whole units of one passage. */
export type PassageRange = { passageId: string; start: number; end: number };

/** What became of a fact's words. `context` is the same words in another scope, or beside new ones. */
export type SourceChange = {
  kind: "changed" | "removed" | "context";
  oldQuote: string;
  newQuote: string | null;
  oldScope: string[];
  newScope: string[] | null;
  /** Where the new words stand: one place, or more if they run over a passage's end. */
  places: PassageRange[];
  /** Set on a step whose procedure has gained, lost or reordered steps. */
  renumbered?: true;
  /** New words beside the quote that bear on it: a retraction, another antecedent, or more items under a lead-in. */
  added?: string;
};

/** One citation of an article's latest revision whose source has changed. */
export type StaleSentence = SourceChange & {
  articleId: string;
  sentenceId: string;
  sentence: string;
  factId: string;
  origin: string;
  title: string;
  /** The version that the article cites, and the one that stands now. */
  documentId: string;
  newDocumentId: string | null;
};

/** What to show of a change, old and new: the words, or their scope if the words are the same. */
export function sidesOf({ kind, oldQuote, newQuote, oldScope, newScope }: SourceChange): [string, string | null] {
  return kind === "context" ? [oldScope.join(" › "), newScope?.join(" › ") ?? null] : [oldQuote, newQuote];
}

// Signs count where they carry meaning: "$5", "5%", "> 5", "1.5", "-5". Other punctuation is formatting.
const TOKEN =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|(?:(?<![\p{L}\d])-)?\d+(?:[.,:]\d+)*|[[\p{L}\p{M}]--[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]]+|[\p{Sc}\p{So}%<>≤≥=+]/gv;
/** Below this, a new sentence is another statement and not a rewording. */
export const ALIKE = 0.45;

/** What it takes outside the section that the sentence's own has become. */
const ALIKE_ELSEWHERE = 0.7;

export const tokensOf = (text: string): string[] => text.normalize("NFKC").toLowerCase().match(TOKEN) ?? [];

/** Equal for texts that differ only in case, spacing, punctuation or markup. */
export const wordingKey = (text: string): string => tokensOf(text).join(" ");

/** A unit of a document version, ready to be compared. */
export type Entry = { passage: Passage; unit: Unit; key: string; tokens: Set<string> };

/** A document version's units in reading order, read once for all the facts that are looked for in it. */
export function readUnits(passages: Passage[]): Entry[] {
  return passages.flatMap((passage) =>
    passage.units.map((unit) => {
      const tokens = tokensOf(passage.text.slice(unit.start, unit.end));
      return { passage, unit, key: tokens.join(" "), tokens: new Set(tokens) };
    }),
  );
}

export const textOf = ({ passage, unit }: Entry): string => passage.text.slice(unit.start, unit.end);

/** A quote widened to whole sentences, since its first half may hang on its second. */
export function wholeQuote(evidence: Evidence): string {
  const { fact, passage } = evidence;
  const units = unitsOf(evidence);
  return passage.text.slice(
    Math.min(fact.start, units[0]?.start ?? fact.start),
    Math.max(fact.end, units.at(-1)?.end ?? 0),
  );
}

/** Every run of whole units that reads as `key`. Words added at either end of a sentence make it another one. */
function occurrences(key: string, entries: Entry[]): Entry[][] {
  return entries.flatMap((entry, first) => {
    let read = entry.key;
    let end = first + 1;
    while (read && end < entries.length && key.startsWith(`${read} `)) read = `${read} ${entries[end++]?.key}`.trim();
    return read === key ? [entries.slice(first, end)] : [];
  });
}

/** Such as "step 2 of 5". A step is only right in its place, so this is part of its context. */
export function stepOf(evidence: Evidence): string | null {
  const [unit] = unitsOf(evidence);
  if (unit?.kind !== "step" || unit.procedure === null) return null;
  const steps = evidence.passage.units.filter(({ kind, procedure }) => kind === "step" && procedure === unit.procedure);
  const blocks = [...new Set(steps.map(({ block }) => block))];
  return `step ${blocks.indexOf(unit.block) + 1} of ${blocks.length}`;
}

export function describe(run: Entry[], old: Evidence): Omit<SourceChange, "kind"> {
  const { fact } = old;
  const parts = [...Map.groupBy(run, ({ passage }) => passage)].map(([passage, entries]) => ({
    passage,
    fact: { ...fact, start: entries[0]?.unit.start ?? 0, end: entries.at(-1)?.unit.end ?? 0 },
  }));
  const [now = old] = parts;
  const [was, is] = [stepOf(old), stepOf(now)];
  const renumbered = was !== null && is !== null && was !== is;
  return {
    oldQuote: fact.quote,
    oldScope: [...scopeOf(old), ...(renumbered ? [was] : [])],
    ...(renumbered && { renumbered }),
    newQuote: parts.map(({ passage, fact: { start, end } }) => passage.text.slice(start, end)).join(" "),
    newScope: [...scopeOf(now), ...(renumbered ? [is] : [])],
    places: parts.map(({ passage, fact: { start, end } }) => ({ passageId: passage.id, start, end })),
  };
}

export function wordingLikeness(one: Set<string>, other: Set<string>): number {
  const shared = one.intersection(other).size;
  // A sentence that grew by a long clause is still the old one, amended.
  const kept = one.size >= 5 ? shared / one.size - 0.25 : 0;
  return Math.max(kept, (2 * shared) / (one.size + other.size || 1));
}

function closest(evidence: Evidence, before: Entry[], after: Entry[]): Entry[] | null {
  const tokens = new Set(tokensOf(wholeQuote(evidence)));
  const heading = wordingKey(evidence.passage.headings.at(-1) ?? "");
  const own = new Set(readUnits([{ ...evidence.passage, units: unitsOf(evidence) }]).map(({ key }) => key));
  // A neighbour that stood there before is not this sentence's successor, however alike the two read.
  const neighbours = new Set(before.map(({ key }) => key)).difference(own);
  const headingOf = ({ headings }: Passage) => new Set(tokensOf(headings.at(-1) ?? ""));
  const heirs = new Set(
    [...new Set(after.map(({ passage }) => passage))].filter(
      (one) => wordingLikeness(headingOf(evidence.passage), headingOf(one)) >= ALIKE,
    ),
  );
  let best: { run: Entry[]; score: number } | null = null;
  for (const [first, { passage, unit }] of after.entries()) {
    const run: Entry[] = [];
    for (const entry of after.slice(first, first + own.size + 1)) {
      const apart = entry.passage !== passage || (run.length >= own.size && entry.unit.block !== unit.block);
      if (apart || neighbours.has(entry.key) || entry.tokens.isDisjointFrom(tokens)) break;
      run.push(entry);
      const alike = wordingLikeness(tokens, new Set(run.flatMap((one) => [...one.tokens])));
      const sameHeading = wordingKey(passage.headings.at(-1) ?? "") === heading;
      const score = alike + (sameHeading ? 0.1 : 0) - (run.length > own.size ? 0.1 : 0);
      const least = heirs.size === 0 || heirs.has(passage) ? ALIKE : ALIKE_ELSEWHERE;
      if (score >= least && score > (best?.score ?? 0)) best = { run: [...run], score };
    }
  }
  return best?.run ?? null;
}

/** Equal for scopes that differ only in formatting. */
export const scopeKey = (scope: string[]): string => [...new Set(scope.map(wordingKey))].join("\n");

/** The units that stand for a fact in the new version (none if it is gone), and how they differ from it, if at all. */
export type Followed = { run: Entry[]; change: SourceChange | null };

/**
 * Looks for a fact's words in its document's new version (no units if it was removed). They are unchanged if they
 * stand there in the same scope, however reformatted or moved. Likeness only ever proposes the new wording: it never
 * excuses a difference.
 */
export function followQuote(evidence: Evidence, before: Entry[], after: Entry[]): Followed {
  const isCode = unitsOf(evidence).some(({ kind }) => kind === "code");
  const signs = (text: string | null) => text?.replace(/\s+/g, " ").trim();
  const found = occurrences(wordingKey(wholeQuote(evidence)), after).map((run) => ({
    run,
    change: { kind: "context" as const, ...describe(run, evidence) },
  }));
  // In code, case and punctuation are not formatting.
  const same = found.filter(({ change }) => !isCode || signs(change.newQuote) === signs(wholeQuote(evidence)));
  const kept = same.find(({ change }) => scopeKey(change.newScope ?? []) === scopeKey(change.oldScope));
  if (kept) return { run: kept.run, change: null };
  if (same[0]) return same[0];
  const run = closest(evidence, before, after);
  if (run) return { run, change: { kind: "changed", ...describe(run, evidence) } };
  const old = { oldQuote: evidence.fact.quote, oldScope: scopeOf(evidence) };
  return { run: [], change: { kind: "removed", ...old, newQuote: null, newScope: null, places: [] } };
}
