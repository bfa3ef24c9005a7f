import type { Passage, Unit } from "#lib/domain/library/document";
import { type Evidence, scopeOf, unitsOf } from "#lib/domain/run/research";

/** Some whole units of one passage. */
export type PassageRange = { passageId: string; start: number; end: number };

/** What became of a fact's words. `context` is the same words under another heading or lead-in. */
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

// Signs count where they carry meaning: "$5", "5%", "> 5", "1.5", "-5". Other punctuation is formatting.
const TOKEN =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|(?:(?<![\p{L}\d])-)?\d+(?:[.,:]\d+)*|[[\p{L}\p{M}]--[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]]+|[\p{Sc}\p{So}%<>≤≥=+]/gv;
/** Below this, a new sentence is another statement and not a rewording. */
const ALIKE = 0.45;

export const tokensOf = (text: string): string[] => text.normalize("NFKC").toLowerCase().match(TOKEN) ?? [];

/** Equal for texts that differ only in case, spacing, punctuation or markup. */
export const wordingKey = (text: string): string => tokensOf(text).join(" ");

type Entry = { passage: Passage; unit: Unit; key: string; tokens: Set<string> };

/** A document version's units in reading order, read once for all the facts that are looked for in it. */
export function readUnits(passages: Passage[]): Entry[] {
  return passages.flatMap((passage) =>
    passage.units.map((unit) => {
      const tokens = tokensOf(passage.text.slice(unit.start, unit.end));
      return { passage, unit, key: tokens.join(" "), tokens: new Set(tokens) };
    }),
  );
}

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
function stepOf(evidence: Evidence): string | null {
  const [unit] = unitsOf(evidence);
  if (unit?.kind !== "step" || unit.procedure === null) return null;
  const steps = evidence.passage.units.filter(({ kind, procedure }) => kind === "step" && procedure === unit.procedure);
  const blocks = [...new Set(steps.map(({ block }) => block))];
  return `step ${blocks.indexOf(unit.block) + 1} of ${blocks.length}`;
}

function describe(run: Entry[], old: Evidence): Omit<SourceChange, "kind"> {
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

function likeness(one: Set<string>, other: Set<string>): number {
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
  let best: { run: Entry[]; score: number } | null = null;
  for (const [first, { passage, unit }] of after.entries()) {
    const run: Entry[] = [];
    for (const entry of after.slice(first, first + own.size + 1)) {
      const apart = entry.passage !== passage || (run.length >= own.size && entry.unit.block !== unit.block);
      if (apart || neighbours.has(entry.key) || entry.tokens.isDisjointFrom(tokens)) break;
      run.push(entry);
      const alike = likeness(tokens, new Set(run.flatMap((one) => [...one.tokens])));
      const sameHeading = wordingKey(passage.headings.at(-1) ?? "") === heading;
      const score = alike + (sameHeading ? 0.1 : 0) - (run.length > own.size ? 0.1 : 0);
      if (score >= ALIKE && score > (best?.score ?? 0)) best = { run: [...run], score };
    }
  }
  return best?.run ?? null;
}

/**
 * Looks for a fact's words in its document's new version (no units if it was removed). Null if they stand there
 * under the same headings and lead-in, however reformatted or moved. Likeness only ever proposes the new wording:
 * it never excuses a difference.
 */
export function sourceChange(evidence: Evidence, before: Entry[], after: Entry[]): SourceChange | null {
  const isCode = unitsOf(evidence).some(({ kind }) => kind === "code");
  const signs = (text: string | null) => text?.replace(/\s+/g, " ").trim();
  const found = occurrences(wordingKey(wholeQuote(evidence)), after).map((run) => describe(run, evidence));
  // In code, case and punctuation are not formatting.
  const same = found.filter(({ newQuote }) => !isCode || signs(newQuote) === signs(wholeQuote(evidence)));
  const scopeKey = (scope: string[] | null) => [...new Set(scope?.map(wordingKey))].join("\n");
  if (same.some(({ oldScope, newScope }) => scopeKey(newScope) === scopeKey(oldScope))) return null;
  if (same[0]) return { kind: "context", ...same[0] };
  const run = closest(evidence, before, after);
  if (run) return { kind: "changed", ...describe(run, evidence) };
  const old = { oldQuote: evidence.fact.quote, oldScope: scopeOf(evidence) };
  return { kind: "removed", ...old, newQuote: null, newScope: null, places: [] };
}
