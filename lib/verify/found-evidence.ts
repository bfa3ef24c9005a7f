import { isQuoted } from "#lib/checking/quoted";
import { pointsBack } from "#lib/domain/article/connectives";
import { coverage, termsOf } from "#lib/domain/checking/clauses";
import { type Figure, figuresIn, sameFigure, sameKind } from "#lib/domain/checking/figures";
import type { Statement } from "#lib/domain/checking/statement";
import type { Passage } from "#lib/domain/library/document";
import { type Evidence, evidenceAt, scopeOf } from "#lib/domain/run/research";
import { searchLibrary } from "#lib/search/search";
import { similarity } from "#lib/search/similarity";

export type Sources = { collectionIds: string[]; leaveOut: string[] };

/** A passage that may bear on a statement. `share` is its score as a share of the best one. */
type Hit = { passage: Passage; share: number };

type Sentence = { evidence: Evidence; terms: Set<string>; scope: Set<string>; figures: Figure[] };

/** A source's sentence, held against a statement. Each number runs from 0 to 1. */
export type Match = Sentence & {
  /** The statement's words that it has, each with its share of their weight. Rare words weigh more. */
  shared: Map<string, number>;
  /** The sum of those shares. */
  words: number;
  /** Of its meaning to the statement's. 0 if it was too far off to be encoded. */
  closeness: number;
  /** How likely it is the sentence that the statement rests on. */
  fit: number;
};

const PASSAGES = 10;
/** Only so many sentences are encoded. */
const SHORTLIST = 16;
const LONGEST_QUERY = 1500;
const PASSAGES_REMEMBERED = 5000;
const WEIGHTS = { closeness: 0.3, words: 0.25, passage: 0.16, ownWords: 0.12, scope: 0.09, figures: 0.08 };
/** On top of those, for a passage about what stands before the statement: "it is kept for a week" fits many things. */
const SUBJECT = { leaning: 0.3, other: 0.1 };
const FEW_TERMS = 5;
const ABOUT_IT = /^(?:it|they|this|these|er|es|diese[rs]?)\b|^[它这]/i;
const PRONOUN = /\b(?:it|its|they|them|their|this|these|those|he|she|his|her|er|es|diese[rsnm]?)\b|它|其|这/i;

const remembered = new Map<string, Sentence[]>();

/** A passage never changes, and a page's sentences find the same ones again and again. */
function sentencesIn(passage: Passage): Sentence[] {
  const read = (evidence: Evidence) => {
    const { quote } = evidence.fact;
    return { terms: termsOf(quote), scope: termsOf(scopeOf(evidence).join("\n")), figures: figuresIn(quote) };
  };
  const all = passage.units.filter(({ kind }) => kind !== "code").map((unit) => evidenceAt(passage, unit));
  if (remembered.size > PASSAGES_REMEMBERED) remembered.clear();
  const known = remembered.get(passage.id);
  const sentences = all.map((evidence, at) => ({ ...(known?.[at] ?? read(evidence)), evidence }));
  remembered.set(passage.id, sentences);
  return sentences;
}

const termsIn = (passage: Passage) => new Set(sentencesIn(passage).flatMap(({ terms, scope }) => [...terms, ...scope]));

/** What a reader would know a statement to be about, so that "It is kept for 30 days" finds its subject. */
function subjectOf({ text, setting, leadIn }: Statement): string {
  const lines = setting.split("\n");
  const leans = pointsBack(text) || PRONOUN.test(text) || termsOf(text).size < FEW_TERMS;
  return [...new Set([...lines.slice(0, 2), leadIn, leans ? lines.at(-1) : ""])].join("\n");
}

export async function hitsFor(statement: Statement, sources: Sources): Promise<Hit[]> {
  // Twice, so that its own words outweigh those around it.
  const query = [statement.text, statement.text, subjectOf(statement)].join("\n").slice(0, LONGEST_QUERY);
  const hits = await searchLibrary({ ...sources, query, topK: PASSAGES, mode: "best" });
  return hits.map(({ passage, score }) => ({ passage, share: Math.max(0, score / (hits[0]?.score || 1)) }));
}

export const statedFigures = (text: string): Figure[] =>
  figuresIn(text).filter(({ certainty }) => certainty !== "hint");

const byFit = (one: Match, other: Match) => other.fit - one.fit;

/** The sentences of some passages, the best first, by their words alone. */
function matchesByWords({ text, setting }: Statement, hits: Hit[]): Match[] {
  const all = hits.flatMap(({ passage, share }) => sentencesIn(passage).map((sentence) => ({ sentence, share })));
  const [wanted, seen, stated] = [termsOf(text), termsOf(`${setting}\n${text}`), statedFigures(text)];
  const subject = termsOf(setting.split("\n").at(-1) ?? "").difference(wanted);
  const leaning =
    ABOUT_IT.test(text) || (PRONOUN.test(text) && wanted.size < FEW_TERMS) ? SUBJECT.leaning : SUBJECT.other;
  const named = new Map(
    subject.size ? hits.map(({ passage }) => [passage.id, coverage(subject, termsIn(passage))]) : [],
  );
  const rarity = (term: string) =>
    Math.log(1 + all.length / (1 + all.filter(({ sentence }) => sentence.terms.has(term)).length));
  const weights = [...wanted].map((term) => [term, rarity(term)] as const);
  const total = weights.reduce((sum, [, weight]) => sum + weight, 0);
  return all
    .map(({ sentence, share }) => {
      const { terms, scope, figures } = sentence;
      const shared = new Map(weights.flatMap(([term, weight]) => (terms.has(term) ? [[term, weight / total]] : [])));
      const words = [...shared.values()].reduce((sum, weight) => sum + weight, 0);
      // Another figure of the same kind counts too: it is what a wrong one has to be held against.
      const having = (isLike: typeof sameFigure) =>
        stated.filter((one) => figures.some((it) => isLike(one, it))).length;
      const fit =
        leaning * (named.get(sentence.evidence.passage.id) ?? 0) +
        WEIGHTS.words * words +
        WEIGHTS.passage * share +
        (WEIGHTS.ownWords * shared.size) / (terms.size + 1) +
        WEIGHTS.scope * coverage(scope, seen) +
        (WEIGHTS.figures * (having(sameFigure) + having(sameKind))) / (2 * stated.length || 1);
      return { ...sentence, shared, words, closeness: 0, fit };
    })
    .sort(byFit);
}

/** An entry of "Further reading" has the right words, and bears out nothing but the same entry. */
const isLink = ({ passage, fact }: Evidence) =>
  passage.spans.some(({ href, start, end }) => href && start <= fact.start && end >= fact.end - 1);

/** The same, by their meaning too. */
export async function matchesAmong(statement: Statement, hits: Hit[]): Promise<Match[]> {
  const matches = matchesByWords(statement, hits).filter(
    ({ evidence }) => !isLink(evidence) || isQuoted(statement.text, evidence.fact.quote),
  );
  const quotes = matches.slice(0, SHORTLIST).map(({ evidence }) => evidence.fact.quote);
  const [all = []] = await similarity([statement.text], quotes);
  return matches
    .map((match, at) => ({ ...match, closeness: all[at] ?? 0, fit: match.fit + WEIGHTS.closeness * (all[at] ?? 0) }))
    .sort(byFit);
}
