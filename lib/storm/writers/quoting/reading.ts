import type { Rating } from "#lib/domain/ask/rating";
import type { Passage } from "#lib/domain/library/document";
import type { Brief } from "#lib/domain/run/brief";
import { detectLanguage } from "#lib/domain/text/language";
import { contentWords } from "#lib/domain/text/words";
import type { Similarity, Sources } from "#lib/storm/context";
import type { Step } from "../writer";
import { linesOf } from "./lines";
import { saysNothing, withLeadIn } from "./substance";

export type Tools = {
  brief: Brief;
  sources: Sources;
  similarity: Similarity;
  /** The library's best passages with their scores, however weak. */
  search(query: string, topK: number): Promise<{ passage: Passage; score: number }[]>;
  /** The lines that come nearest to answering a question, the best first. None if no line answers it. */
  rate(step: Step, question: string, passages: Passage[]): Promise<Rating[]>;
};

/** What lines are weighed by. */
export type Measure = {
  subject: string;
  /** From 0 to 1, by passage id. */
  relevance: Map<string, number>;
  /** How much a line's own likeness to the subject counts. A question wants a few lines, and a topic most of a passage. */
  sharpness: number;
  /** All that was seen, relevant or not. A line's lead-in or antecedent may lie in any of it. */
  passages: Passage[];
};

const SEARCHED = 150;
const READ = 45;
/** How fast relevance falls with the sum of a passage's four signals. */
const STEEPNESS = 2.1;
const DOCUMENT_SHARE = 0.8;
/** A document is judged by this many of its passages, and mostly by those that come near the best of all. */
const TELLING = { passages: 5, power: 4 };
const SHARPNESS = { question: 5, topicWords: 1200 };
const MOST_FACETS = 4;

export const contextOf = ({ document, headings }: Passage): string => [document.title, ...headings].join(" › ");

const byRank = (rank: number) => 1 / (1 + rank / 6);

/** For passages that come in order of merit, without scores. */
export function measureOf(subject: string, ranking: Passage[], seen: Passage[] = []): Measure {
  const ids = [...new Set(ranking.map(({ id }) => id))];
  return {
    subject,
    relevance: new Map(ids.map((id, rank) => [id, byRank(rank)])),
    sharpness: SHARPNESS.question,
    passages: seen,
  };
}

/** The parts of a topic such as "Prices, taxes and billing", cut at commas and at its language's "and" and "or". */
export function facetsOf(topic: string, language: string): string[] {
  const joints = (["conjunction", "disjunction"] as const).map((type) =>
    new Intl.ListFormat(language, { type }).format(["A", "B"]).slice(1, -1),
  );
  // Between two nouns, と is the Japanese "and".
  const clauses = topic.split(/[,;，、]|(?<=[\p{sc=Han}\p{sc=Katakana}ー])と(?=[\p{sc=Han}\p{sc=Katakana}])/u);
  const parts = joints.reduce((some, joint) => some.flatMap((part) => part.split(joint)), clauses);
  const facets = parts.map((part) => part.trim()).filter((part) => contentWords(part, language).length > 0);
  return facets.length > 1 ? facets.slice(0, MOST_FACETS) : [];
}

/** By passage id, how near its best line comes to any of the queries. A whole passage's vector blurs that line. */
async function bestLines(similarity: Similarity, queries: string[], passages: Passage[]): Promise<Map<string, number>> {
  const lines = linesOf(passages).filter((line, at, all) => !saysNothing(line, all[at + 1]));
  const rows = await similarity(queries, lines.map(withLeadIn));
  const best = new Map<string, number>();
  for (const [at, { passage }] of lines.entries())
    best.set(passage.id, Math.max(best.get(passage.id) ?? 0, ...rows.map((row) => row[at] ?? 0)));
  return best;
}

/**
 * Reads around a subject, below the relevance floor too: an answer's other half seldom has the topic's words. A
 * passage's relevance comes from its own score, its document's, and the likeness to the subject of its headings and
 * of its best line.
 */
export async function readAround(
  { brief, search, similarity }: Tools,
  subject: string,
  found: Passage[],
): Promise<Measure> {
  const seen = new Map(found.map((passage) => [passage.id, passage]));
  async function scoresFor(query: string): Promise<Map<string, number>> {
    const hits = await search(query, SEARCHED);
    for (const { passage } of hits) seen.set(passage.id, passage);
    return new Map(hits.map(({ passage, score }) => [passage.id, score / (hits[0]?.score || 1)]));
  }

  const whole = await scoresFor(subject);
  // The web's passages come in order, but without scores.
  for (const [rank, { id }] of found.filter(({ id }) => !whole.has(id)).entries()) whole.set(id, byRank(rank) ** 0.5);
  const language = detectLanguage(subject) ?? found[0]?.document.language ?? "en";
  const parts = facetsOf(subject, language);
  const facets = await Promise.all(parts.map(scoresFor));
  const scoreOf = ({ id }: Passage) => {
    const own = whole.get(id) ?? 0;
    return (own + Math.max(own, ...facets.map((scores) => scores.get(id) ?? 0))) / 2;
  };

  const passages = [...seen.values()];
  const documents = [...Map.groupBy(passages, ({ document }) => document.id).values()].map((own) => {
    const best = own.map(scoreOf).sort((a, b) => b - a);
    return { own, weight: best.slice(0, TELLING.passages).reduce((sum, score) => sum + score ** TELLING.power, 0) };
  });
  const heaviest = Math.max(...documents.map(({ weight }) => weight)) || 1;
  const likely = documents
    .flatMap(({ own, weight }) =>
      own.map((passage) => ({ passage, score: scoreOf(passage) + (DOCUMENT_SHARE * weight) / heaviest })),
    )
    .sort((a, b) => b.score - a.score)
    .slice(0, READ);

  const [ofHeadings = []] = await similarity(
    [subject],
    likely.map(({ passage }) => contextOf(passage)),
  );
  const ofLines = await bestLines(
    similarity,
    [subject, ...parts],
    likely.map(({ passage }) => passage),
  );
  const scores = likely.map(({ passage, score }, at) => score + (ofHeadings[at] ?? 0) + (ofLines.get(passage.id) ?? 0));
  const best = Math.max(...scores);
  const relevance = new Map(
    likely.map(({ passage }, at) => [passage.id, Math.exp(STEEPNESS * ((scores[at] ?? 0) - best))]),
  );
  // The shorter the article, the more it is an answer to a question.
  const sharpness = Math.min(SHARPNESS.question, Math.max(1, SHARPNESS.topicWords / brief.words));
  return { subject, relevance, sharpness, passages };
}
