import { MOST_FACTS } from "../evidence/ground-facts";
import type { FactDraft, Step, Writer } from "../writer";
import { choose } from "./choose";
import { type Study, subjectOf } from "./study";
import { questionAbout, subjectsOf } from "./subjects";
import { type Candidate, weigh } from "./worth";

const ANSWER_WORDS = 350;
const OWN_ANSWER_WORDS = 160;
/** An answer ends where what is left is worth this share of its best sentence. */
const FLOOR = 0.3;

/** Whether a person chose what to ask, so that the answer is weighed by the question and not by the topic. */
export async function isOwnQuestion(study: Study, step: Step, question: string): Promise<boolean> {
  return (
    question !== subjectOf(study.brief) &&
    !subjectsOf(await study.survey(step)).some((subject) => questionAbout(subject) === question)
  );
}

/** The passage that was picked from first comes first, and each reads in its own order. */
export function inReadingOrder<Chosen extends Candidate>(chosen: Chosen[]): Chosen[] {
  return [...Map.groupBy(chosen, ({ passage }) => passage.document.id).values()].flatMap((same) =>
    same.sort((a, b) => a.passage.ordinal - b.passage.ordinal || a.unit.start - b.unit.start),
  );
}

export async function answer(
  study: Study,
  step: Step,
  { question, passages, history }: Parameters<Writer["answer"]>[1],
): Promise<FactDraft[]> {
  const own = await isOwnQuestion(study, step, question);
  const measure = own
    ? { subject: question, ranking: passages }
    : { subject: subjectOf(study.brief), ranking: await study.survey(step) };
  const known = new Set(history.flatMap(({ facts }) => facts.map(({ passageId, start }) => `${passageId}/${start}`)));
  const candidates = (await weigh(study, measure, passages)).map((one) =>
    known.has(`${one.passage.id}/${one.unit.start}`) ? { ...one, worth: 0 } : one,
  );
  const chosen = choose(candidates, { words: own ? OWN_ANSWER_WORDS : ANSWER_WORDS, units: MOST_FACTS, floor: FLOOR });
  return inReadingOrder(chosen).map(({ passage, unit, text }) => ({
    passageId: passage.id,
    start: unit.start,
    end: unit.end,
    statement: text,
  }));
}
