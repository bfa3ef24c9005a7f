import { MOST_FACTS } from "#lib/storm/evidence/make-facts";
import type { FactDraft, Step, Writer } from "../writer";
import { isQuoted, subjectsIn } from "./ask";
import { choose, inReadingOrder } from "./choose";
import { type Study, type Survey, topicOf } from "./study";
import { type Candidate, weigh } from "./worth";

/** An answer to a person keeps to the point: a paragraph or two, ending where the rest is worth much less. */
const SHORT_ANSWER = { words: 180, units: MOST_FACTS, floor: 0.3 };
/** What a persona asked for comes first, and other lines of the same documents fill the answer up. */
const ASKED_FOR = 5;

/** Whether a person chose what to ask, so that the answer is weighed by the question and not by the topic. */
export function isOwnQuestion({ brief }: Study, survey: Survey, question: string): boolean {
  return question !== topicOf(brief) && !subjectsIn(question, survey).length;
}

function emphasisFor(question: string, survey: Survey): (candidate: Candidate) => number {
  const asked = subjectsIn(question, survey);
  const wanted = (subjects: Survey["subjects"], { passage, unit }: Candidate) =>
    subjects.some((subject) =>
      subject.wanted.some((one) => one.passage.id === passage.id && one.unit.start === unit.start),
    );
  return (candidate) => {
    if (!asked.length) return 1;
    if (wanted(asked, candidate)) return ASKED_FOR;
    const sameDocument = asked.some(({ passage }) => passage.document.id === candidate.passage.document.id);
    // Another question will bring in what is wanted under another subject.
    return sameDocument && !wanted(survey.subjects, candidate) ? 1 : 0;
  };
}

export async function answer(
  study: Study,
  step: Step,
  { question, passages, history }: Parameters<Writer["answer"]>[1],
): Promise<FactDraft[]> {
  const survey = await study.survey(step);
  const own = isOwnQuestion(study, survey, question);
  const emphasis = emphasisFor(question, survey);
  const candidates = await weigh(study, own ? { subject: question, ranking: passages } : survey, passages);
  const chosen = choose(
    candidates.map((one) => ({ ...one, worth: isQuoted(history, one) ? 0 : one.worth * emphasis(one) })),
    own ? SHORT_ANSWER : { units: MOST_FACTS, floor: subjectsIn(question, survey).length ? 0.02 : 0.15 },
  );
  return inReadingOrder(chosen).map(({ passage, unit, text }) => ({
    passageId: passage.id,
    start: unit.start,
    end: unit.end,
    statement: text,
  }));
}
