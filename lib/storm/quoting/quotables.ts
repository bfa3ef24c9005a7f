import { type Evidence, unitsOf } from "#lib/domain/research";
import type { Step } from "../writer";
import { type Study, subjectOf } from "./study";
import { type Candidate, weigh } from "./worth";

/** A fact that the article may quote. */
export type Quotable = Candidate & { evidence: Evidence };

/** The facts in their order, each weighed by the topic, or by `subject` where a person has said what matters. */
export async function quotablesOf(
  study: Study,
  step: Step,
  evidence: Evidence[],
  subject = subjectOf(study.brief),
): Promise<Quotable[]> {
  const passages = [...new Set(evidence.map(({ passage }) => passage))];
  const weighed = await weigh(study, { subject, ranking: await study.survey(step) }, passages);
  const byUnit = new Map(weighed.map((candidate) => [candidate.unit, candidate]));
  return evidence.flatMap((one) => {
    const [unit] = unitsOf(one);
    const candidate = unit && byUnit.get(unit);
    return candidate ? [{ ...candidate, evidence: one }] : [];
  });
}
