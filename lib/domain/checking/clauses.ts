import { NEGATION } from "#lib/domain/text/cues";
import { type Range, splitSentences } from "#lib/domain/text/sentences";
import { stems } from "#lib/domain/text/words";
import { withoutAddresses } from "./details";
import { type Figure, figuresIn } from "./figures";

/** The part of a sentence that makes one statement, as far as punctuation and conjunctions show. */
export type Clause = {
  text: string;
  /** Its content words, without its figures and negations. */
  terms: Set<string>;
  figures: Figure[];
  /** The content word that a negation bears on, if there is one. */
  negated: string | null;
};

const BREAK =
  /[;，；、]|,\s|\s\|\s|\s[—–]\s|(?<=\D)—|\s(?=(?:and|but|while|whereas|so|because|if|unless|und|aber|wenn|et|mais|pero)\s)/giu;

/** The sentences of a text whose lines are paragraphs, items or rows. */
export function sentencesOf(text: string): string[] {
  return text.split("\n").flatMap((line) => splitSentences(line).map(({ start, end }) => line.slice(start, end)));
}

function blank(text: string, ranges: Range[]): string {
  return ranges.reduce(
    (rest, { start, end }) => rest.slice(0, start) + " ".repeat(end - start) + rest.slice(end),
    text,
  );
}

const withoutNegations = (text: string): string =>
  text.replace(/\b\w+n['’]t\b/gi, " ").replace(new RegExp(NEGATION, "giu"), " ");

/** What a text is about: its stemmed content words, without figures and negations. */
export function termsOf(text: string): Set<string> {
  const figures = figuresIn(text).filter(({ certainty }) => certainty !== "hint");
  return new Set(stems(withoutNegations(blank(text, figures))));
}

export function clausesOf(sentence: string): Clause[] {
  return sentence
    .split(BREAK)
    .filter((text) => text.trim())
    .map((text) => {
      const negation = NEGATION.exec(text);
      const terms = termsOf(text);
      const after = negation ? [...termsOf(text.slice(negation.index + negation[0].length))] : [];
      return {
        text: text.trim(),
        terms,
        figures: figuresIn(withoutAddresses(text)).filter(({ certainty }) => certainty === "sure"),
        negated: negation ? (after[0] ?? [...terms].at(-1) ?? null) : null,
      };
    });
}

export const isNegative = (text: string): boolean => NEGATION.test(text);

/** How much of `part` is in `whole`, from 0 to 1. */
export function coverage(part: Set<string>, whole: Set<string>): number {
  return part.size ? part.intersection(whole).size / part.size : 0;
}

/** Whether two clauses say the same thing, one of them with a negation. */
export function opposes(one: Clause, other: Clause): boolean {
  const shared = one.terms.intersection(other.terms);
  if (Boolean(one.negated) === Boolean(other.negated)) return false;
  return shared.has(one.negated ?? other.negated ?? "") && shared.size >= 2 && coverage(one.terms, other.terms) >= 0.7;
}

/** The sentence of the evidence that a claim is closest to. */
export function closestSentence(claim: string, evidence: string): string {
  const said = termsOf(claim);
  const fit = (sentence: string) => coverage(said, termsOf(sentence));
  return sentencesOf(evidence).reduce((best, sentence) => (fit(sentence) > fit(best) ? sentence : best));
}
