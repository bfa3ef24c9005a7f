import { clausesOf, isNegative, opposes, termsOf } from "#lib/domain/checking/clauses";
import { likeness, type ReadFact, readFact } from "#lib/domain/checking/conflicts";
import { findMissingDetails, withoutAddresses, wordAfter } from "#lib/domain/checking/details";
import { type Figure, figuresIn, sameFigure, sameKind } from "#lib/domain/checking/figures";
import { type Evidence, scopeOf, unitsOf } from "#lib/domain/run/research";
import type { Range } from "#lib/domain/text/sentences";

/** Worst first. */
export const DIFFERENCE_KINDS = ["figure", "negation", "address", "wording"] as const;

/** What two sentences on one matter have in each other's place. Each range is into its own quote. */
export type Difference = { kind: (typeof DIFFERENCE_KINDS)[number]; atIssue: [Range, Range] };

/** How alike the words around a difference must be. The less telling the difference, the more alike. */
const ALIKE = { figure: 0.4, negation: 0.6, address: 0.6, wording: 0.65 };
const MOST_REPLACED_TERMS = 3;

/** What "It is kept for 30 days" speaks of, as far as the line above it tells. Empty if it names its subject. */
export const impliedSubject = (sentence: Evidence): string =>
  /^(?:it|they)\b|^它/i.test(sentence.fact.quote) ? (scopeOf(sentence).at(-1) ?? "") : "";

/** Its terms say what it is about, so they have its implied subject, and nothing of an address. */
export function readSentence(sentence: Evidence): ReadFact {
  const terms = termsOf(`${impliedSubject(sentence)} ${withoutAddresses(sentence.fact.quote)}`);
  return { ...readFact(sentence), terms };
}

/** "Severity 1" and "Step 2" are names. A month before a number is not. */
export function isPartOfName(text: string, { start, measure }: Figure): boolean {
  const word = /(?<![\p{L}\d])\p{Lu}[\p{L}\d]* $/u.exec(text.slice(0, start))?.[0];
  return !measure && word !== undefined && termsOf(word).size > 0;
}

/** Each figure with the clause or cell that it stands in. */
function figuresOf(sentence: ReadFact): { figure: Figure; terms: Set<string>; column?: string }[] {
  const { quote, start } = sentence.fact;
  const cells = unitsOf(sentence).flatMap((unit) => unit.cells ?? []);
  return figuresIn(withoutAddresses(quote))
    .filter((figure) => figure.certainty !== "hint" && !isPartOfName(quote, figure))
    .map((figure) => ({
      figure,
      terms: clauseAround(quote, figure).terms,
      column: cells.find(({ end }) => end - start >= figure.end)?.column.toLowerCase(),
    }));
}

export function clauseAround(text: string, { start }: Range): Range & { terms: Set<string> } {
  let end = 0;
  for (const clause of clausesOf(text)) {
    const from = text.indexOf(clause.text, end);
    end = from + clause.text.length;
    if (start < end) return { start: from, end, terms: clause.terms };
  }
  return { start: 0, end: text.length, terms: termsOf(text) };
}

function rivalFigures(one: ReadFact, other: ReadFact): Difference["atIssue"] | null {
  const ours = figuresOf(one);
  const theirs = ours.length ? figuresOf(other) : [];
  const rivals = ours.flatMap((said) =>
    theirs.flatMap((rival) => {
      const [figure, instead] = [said.figure, rival.figure];
      const sameUnit = figure.measure || wordAfter(one.fact.quote, figure) === wordAfter(other.fact.quote, instead);
      const sameColumn = !said.column || !rival.column || said.column === rival.column;
      // In a row a figure belongs to its column, so the same one elsewhere in the row explains nothing.
      const isIn = (wanted: Figure, all: typeof ours) =>
        all.some((it) => sameFigure(wanted, it.figure) && (!said.column || !it.column || it.column === said.column));
      if (!sameKind(figure, instead) || !sameUnit || !sameColumn || isIn(figure, theirs) || isIn(instead, ours))
        return [];
      return [{ figure, instead, fit: likeness(said.terms, rival.terms) }];
    }),
  );
  const [best] = rivals.sort((first, second) => second.fit - first.fit);
  return best ? [best.figure, best.instead] : null;
}

const placeOf = (words: string, { fact }: ReadFact): Range => {
  const start = fact.quote.indexOf(words);
  return { start, end: start + words.length };
};

function rivalAddresses(one: ReadFact, other: ReadFact): Difference["atIssue"] | null {
  const lacking = (text: ReadFact, source: ReadFact) =>
    findMissingDetails(text.fact.quote, source.fact.quote).find(
      ({ kind, instead }) => kind === "address" && instead.length > 0,
    )?.text;
  const ours = lacking(one, other);
  const theirs = ours && lacking(other, one);
  return ours && theirs ? [placeOf(ours, one), placeOf(theirs, other)] : null;
}

function opposedClauses(one: ReadFact, other: ReadFact): Difference["atIssue"] | null {
  for (const ours of one.clauses) {
    for (const theirs of other.clauses) {
      if (!opposes(ours, theirs) && !opposes(theirs, ours)) continue;
      // "Guests cannot invite" leaves room for "Members can invite".
      const sameSubject = [...ours.terms][0] === [...theirs.terms][0];
      if (sameSubject || ours.terms.isSubsetOf(theirs.terms) || theirs.terms.isSubsetOf(ours.terms))
        return [placeOf(ours.text, one), placeOf(theirs.text, other)];
    }
  }
  return null;
}

const segmenter = new Intl.Segmenter("und", { granularity: "word" });

/** The one stretch of a sentence whose words the other lacks, and the shared term before it. Null if there are more. */
function ownStretch({ fact }: ReadFact, other: ReadFact): (Range & { after: string }) | null {
  let stretch: (Range & { after: string }) | null = null;
  let after = "";
  for (const { segment, index } of segmenter.segment(fact.quote)) {
    const terms = termsOf(segment);
    const end = index + segment.length;
    if (terms.size === 0) continue;
    if (terms.isSubsetOf(other.terms)) after = [...terms].join();
    else if (!stretch) stretch = { start: index, end, after };
    else if (stretch.after === after) stretch.end = end;
    else return null;
  }
  return stretch;
}

function replacedWords(one: ReadFact, other: ReadFact): Difference["atIssue"] | null {
  const own = [one.terms.difference(other.terms), other.terms.difference(one.terms)];
  if (own.some(({ size }) => size === 0 || size > MOST_REPLACED_TERMS)) return null;
  if (isNegative(one.fact.quote) !== isNegative(other.fact.quote)) return null;
  const [ours, theirs] = [ownStretch(one, other), ownStretch(other, one)];
  if (!ours || !theirs || ours.after !== theirs.after) return null;
  // Other words at the start are another subject, unless one sentence allows no other: "Only owners can…".
  const excludes = [one, other].some(({ fact }) => /^(?:only|nur|seuls?|s[oó]lo)\b|^(?:只有|仅)/i.test(fact.quote));
  return ours.after || excludes ? [ours, theirs] : null;
}

const FINDERS = { figure: rivalFigures, negation: opposedClauses, address: rivalAddresses, wording: replacedWords };

/** By their words alone, and so cheaply. Null if they have little in common, or nothing in each other's place. */
export function differenceOf(one: ReadFact, other: ReadFact): Difference | null {
  const alike = one.terms.intersection(other.terms).size < 2 ? 0 : likeness(one.terms, other.terms);
  for (const kind of DIFFERENCE_KINDS) {
    const [ours, theirs] = (alike >= ALIKE[kind] && FINDERS[kind](one, other)) || [];
    const bare = ({ start, end }: Range) => ({ start, end });
    if (ours && theirs) return { kind, atIssue: [bare(ours), bare(theirs)] };
  }
  return null;
}
