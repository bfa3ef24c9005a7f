import type { Passage } from "#lib/domain/library/document";
import { type Line, linesOf, sectionKey } from "./lines";
import type { Measure, Tools } from "./reading";
import { kindOf, saysNothing, substanceOf, withLeadIn } from "./substance";

/** A line with its likeness to the subject, from 0 to 1, and how much an article would gain from it. */
export type Candidate = Line & { closeness: number; worth: number };

export const worthOf = (some: Candidate[]): number => some.reduce((sum, { worth }) => sum + worth, 0);

/** The relevance of a passage that only a person's question has led to. */
const UNSURVEYED = 0.01;

/** Every line of the passages, with its worth: its substance, times how closely it and its passage bear on the subject. */
export async function weigh(
  { brief, similarity }: Pick<Tools, "brief" | "similarity">,
  measure: Measure,
  passages: Passage[],
): Promise<Candidate[]> {
  const [ids, sections] = [new Set(passages.map(({ id }) => id)), new Set(passages.map(sectionKey))];
  const lines = linesOf([...passages, ...measure.passages.filter((passage) => sections.has(sectionKey(passage)))]);
  const all = lines.flatMap((line, at) => {
    if (!ids.has(line.passage.id)) return [];
    const relevance = measure.relevance.get(line.passage.id) ?? UNSURVEYED;
    // A neighbouring task's steps are long and can be followed by mistake, so a procedure must fit closely.
    const fit = line.unit.procedure === null ? relevance : relevance ** 2;
    return [
      { ...line, closeness: 0, worth: saysNothing(line, lines[at + 1]) ? 0 : substanceOf(line, kindOf(brief)) * fit },
    ];
  });
  const likely = all.filter(({ worth }) => worth > 0);
  const [toSubject = []] = await similarity([measure.subject], likely.map(withLeadIn));
  for (const [index, one] of likely.entries()) {
    one.closeness = toSubject[index] ?? 0;
    one.worth *= Math.exp(measure.sharpness * one.closeness);
  }
  return all;
}
