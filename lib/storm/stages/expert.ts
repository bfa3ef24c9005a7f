import type { Passage } from "#lib/domain/library/document";
import type { Fact, Question, Turn } from "#lib/domain/run/research";
import { wordCount } from "#lib/domain/text/word-count";
import type { RunContext } from "../context";
import { makeFacts } from "../evidence/make-facts";
import type { Step, Writer } from "../writers/writer";

/** All that answering one question takes. It needs no run, no persona and no interview. */
export type Expert = Pick<RunContext, "sources" | "check"> & { writer: Pick<Writer, "answer" | "knowsItsPassages"> };

/** What their sections may add to the hits, in words: about as much again as the hits themselves. */
const SECTION_WORDS = { least: 900, aHit: 130 };

/** With `words`, a person waits for an answer of at most that length. */
type Length = { words?: number };

/** A short answer has one query and no second turn, so it is chosen from more passages. */
const FOR_SHORT_ANSWER = { topK: 16, lenient: true };

/** The hits, then the rest of their sections: what lies nearest to a hit first, and what follows it before what precedes. */
async function withSections({ sources }: Expert, hits: Passage[]): Promise<Passage[]> {
  const sections = await Promise.all(hits.map((hit) => sources.section(hit)));
  const around = hits
    .flatMap((hit, index) =>
      (sections[index] ?? []).map((passage) => ({ passage, distance: Math.abs(passage.ordinal - hit.ordinal - 0.25) })),
    )
    .sort((a, b) => a.distance - b.distance);

  const read = new Map(hits.map((hit) => [hit.id, hit]));
  let room = Math.max(SECTION_WORDS.least, SECTION_WORDS.aHit * hits.length);
  for (const { passage } of around) {
    const words = wordCount(passage.text);
    if (read.has(passage.id) || words > room) continue;
    read.set(passage.id, passage);
    room -= words;
  }
  return [...read.values()];
}

/** What the expert reads for a question, the most useful first. None: the sources do not cover it. */
export async function findPassages(
  expert: Expert,
  step: Step,
  { text, queries, words }: Pick<Question, "text" | "queries"> & Length,
  history: Turn[] = [],
): Promise<{ passages: Passage[]; keywords: string[][] }> {
  if (expert.writer.knowsItsPassages && !words)
    return expert.sources.retrieve(step, { question: text, queries, seen: [] });
  const seen = history.flatMap(({ passageIds }) => passageIds);
  const { passages, keywords } = await expert.sources.retrieve(step, {
    question: text,
    queries,
    seen,
    ...(words ? FOR_SHORT_ANSWER : {}),
  });
  return { passages: await withSections(expert, passages), keywords };
}

/** The answer, from the passages alone. With no passage the expert declines, and no model is called. */
export async function findFacts(
  expert: Expert,
  step: Step,
  { id, text, words }: Pick<Question, "id" | "text"> & Length,
  passages: Passage[],
  history: Turn[] = [],
): Promise<Fact[]> {
  if (!passages.length) return [];
  const drafts = await expert.writer.answer(step, { question: text, passages, history, words });
  return makeFacts(expert, id, drafts, passages, words);
}
