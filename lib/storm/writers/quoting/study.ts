import type { Passage } from "#lib/domain/library/document";
import type { Brief } from "#lib/domain/run/brief";
import type { Step } from "../writer";
import { choose, inReadingOrder } from "./choose";
import type { Given } from "./place";
import { type Subject, subjectsOf } from "./subjects";
import { contextOf, type Measure, type Tools, weigh } from "./worth";

/** One wide search for the topic. No subjects: the sources do not cover it. */
export type Survey = Measure & Given & { subjects: Subject[] };

/**
 * What the quoting writer's steps share. Where a model draws on its memory to know what is worth asking, they draw on
 * the survey. It only steers: a fact still enters the article through a question that retrieved its passage.
 */
export type Study = Tools & { survey(step: Step): Promise<Survey> };

const SURVEYED = 40;
const RERANKED = 24;
const FOLLOWED = 3;
const SIBLINGS = 12;
/** The interviews look for this much more than the article has room for. */
const SPARE = 1.4;

/** The topic, narrowed to the product or plan that the article is about. */
export function topicOf({ topic, appliesTo }: Brief): string {
  return appliesTo ? `${topic} (${appliesTo})` : topic;
}

/** Averages the search's order with the cross-encoder's, which sees past words that are merely shared. */
async function reranked({ rerank }: Tools, query: string, passages: Passage[]): Promise<Passage[]> {
  const head = passages.slice(0, RERANKED);
  const logits = await rerank(
    query,
    head.map((passage) => `${contextOf(passage)}\n${passage.text}`),
  );
  if (!logits) return passages;
  const places = head.map((passage, rank) => ({
    passage,
    place: rank + logits.filter((logit) => logit > (logits[rank] ?? 0)).length,
  }));
  return [...places.sort((a, b) => a.place - b.place).map(({ passage }) => passage), ...passages.slice(RERANKED)];
}

/** More of the documents that were found best: their other parts seldom use the topic's words. */
async function siblingsOf(
  found: Passage[],
  search: (queries: string[], topK: number) => Promise<Passage[]>,
): Promise<Passage[]> {
  const titles = new Map(found.slice(0, FOLLOWED).map(({ document }) => [document.id, document.title]));
  const more = titles.size ? await search([...titles.values()], SIBLINGS) : [];
  return more.filter(({ id, document }) => titles.has(document.id) && !found.some((one) => one.id === id));
}

async function survey(tools: Tools, step: Step): Promise<Survey> {
  const { brief, sources } = tools;
  const subject = [topicOf(brief), brief.purpose].filter(Boolean).join(". ");
  const search = async (queries: string[], topK: number) =>
    (await sources.retrieve(step, { question: brief.topic, queries, seen: [], topK })).passages;
  const found = await reranked(tools, subject, await search([subject], SURVEYED));
  const measure = { subject, ranking: [...found, ...(await siblingsOf(found, search))] };
  const candidates = await weigh(tools, measure, measure.ranking);
  const wanted = choose(candidates, { words: brief.words * SPARE, floor: 0.05 });
  const mainDocumentId = inReadingOrder(wanted)[0]?.passage.document.id;
  return { ...measure, topic: brief.topic, mainDocumentId, subjects: subjectsOf(wanted) };
}

export function openStudy(tools: Tools): Study {
  let made: Promise<Survey> | undefined;
  return {
    ...tools,
    survey(step) {
      made ??= survey(tools, step);
      return made;
    },
  };
}
