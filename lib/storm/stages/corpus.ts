import { evidenceOf } from "#lib/domain/article/article";
import type { Evidence, Turn } from "#lib/domain/run/research";
import type { RunContext } from "../context";

/** The run's topic-local corpus: every question, and every fact with its passage. */
export type Corpus = { turns: Turn[]; evidence: Evidence[] };

/** Where several questions surfaced the same words, the first fact stands for them all. */
export function distinctEvidence(evidence: Evidence[]): Evidence[] {
  const places = Map.groupBy(evidence, ({ fact }) => `${fact.passageId}/${fact.start}-${fact.end}`);
  return [...places.values()].flatMap((same) => same.slice(0, 1));
}

export async function corpusOf(run: RunContext, turns: Turn[]): Promise<Corpus> {
  const passageIds = new Set(turns.flatMap((turn) => turn.facts.map((fact) => fact.passageId)));
  const passages = await run.sources.passages([...passageIds]);
  return { turns, evidence: distinctEvidence([...evidenceOf({ turns, passages }).values()]) };
}

/** Adds the questions that people have asked so far. Which ones joined is kept, so a resumed run sees the same. */
export async function gatherCorpus(run: RunContext, turns: Turn[], key = "corpus"): Promise<Corpus> {
  const asked = (await run.peoplesTurns()).filter(({ id }) => !turns.some((turn) => turn.id === id));
  const { questionIds } = await run.step(key, async () => ({
    type: "questions.joined",
    questionIds: asked.map(({ id }) => id),
  }));
  return corpusOf(run, [...turns, ...asked.filter(({ id }) => questionIds.includes(id))]);
}

/** Warns when the expert declined most questions, since the article then shows only a corner of its topic. */
export function thinEvidence({ turns }: Corpus): string | null {
  const declined = turns.filter((turn) => !turn.facts.length).length;
  if (declined * 2 <= turns.length) return null;
  return `Thin evidence: the sources did not answer ${declined} of ${turns.length} questions. They are listed under gaps.`;
}
