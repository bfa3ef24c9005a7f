import type { Evidence } from "#lib/domain/run/research";
import { keyOf } from "./lines";
import type { Measure } from "./reading";
import type { Study } from "./study";
import { type Candidate, weigh } from "./worth";

/** A fact that the article may quote. */
export type Quotable = Candidate & { evidence: Evidence };

/** The facts in reading order, each with its worth. */
export async function quotablesOf(study: Study, measure: Measure, evidence: Evidence[]): Promise<Quotable[]> {
  const facts = new Map(evidence.map((one) => [keyOf(one.passage.id, one.fact), one]));
  const passages = evidence.map(({ passage }) => passage);
  return (await weigh(study, measure, passages)).flatMap((candidate) => {
    const one = facts.get(candidate.key);
    return one ? [{ ...candidate, evidence: one }] : [];
  });
}
