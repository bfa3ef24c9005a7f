import { type Evidence, unitsOf } from "#lib/domain/run/research";
import type { Study } from "./study";
import { type Candidate, type Measure, weigh } from "./worth";

/** A fact that the article may quote. */
export type Quotable = Candidate & { evidence: Evidence };

/** The facts in their order, each with its worth. */
export async function quotablesOf(study: Study, measure: Measure, evidence: Evidence[]): Promise<Quotable[]> {
  const passages = [...new Set(evidence.map(({ passage }) => passage))];
  const byUnit = new Map((await weigh(study, measure, passages)).map((candidate) => [candidate.unit, candidate]));
  return evidence.flatMap((one) => {
    const [unit] = unitsOf(one);
    const candidate = unit && byUnit.get(unit);
    return candidate ? [{ ...candidate, evidence: one }] : [];
  });
}
