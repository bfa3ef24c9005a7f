import type { FactDraft, Step, Writer } from "../writer";
import { isQuoted, subjectsIn } from "./ask";
import { choose, inReadingOrder } from "./choose";
import { type Line, sectionKey } from "./lines";
import { measureOf } from "./reading";
import { shortAnswer } from "./short-answer";
import { type Study, type Survey, topicOf } from "./study";
import { type Candidate, weigh } from "./worth";

/** A paragraph or two, ending where the rest is worth much less. */
const A_TURN = { words: 180, floor: 0.3 };

/** Whether a person chose what to ask, so that the answer is weighed by the question and not by the topic. */
export function isOwnQuestion({ brief }: Study, survey: Survey, question: string): boolean {
  return question !== topicOf(brief) && !subjectsIn(question, survey).length;
}

/** What the survey wants of these passages, and the best of the rest of the sections asked about, for a rewrite to use. */
function surveyed(question: string, survey: Survey, retrieved: Candidate[]): Candidate[] {
  const asked = subjectsIn(question, survey);
  const sections = new Set(asked.map(({ passage }) => sectionKey(passage)));
  const found = retrieved.filter(({ passage }) => !asked.length || sections.has(sectionKey(passage)));
  const wanted = new Set(survey.subjects.flatMap((subject) => subject.wanted));
  return [...new Set([...found.filter((one) => wanted.has(one)), ...choose(found, A_TURN)])];
}

const draftOf = ({ passage, unit: { start, end } }: Pick<Line, "passage" | "unit">): FactDraft => ({
  passageId: passage.id,
  start,
  end,
  statement: passage.text.slice(start, end),
});

export async function answer(
  study: Study,
  step: Step,
  { question, passages, history, words }: Parameters<Writer["answer"]>[1],
): Promise<FactDraft[]> {
  if (words) return (await shortAnswer(study, step, question, passages, words)).map(draftOf);
  const survey = await study.survey(step);
  const ids = new Set(passages.map(({ id }) => id));
  const isOwn = isOwnQuestion(study, survey, question);
  // A subject is covered by whatever is about it, but a question only by what answers it.
  if (isOwn && /[?？]$/.test(question) && !(await study.rate(step, question, passages)).length) return [];
  const chosen = isOwn
    ? choose(await weigh(study, measureOf(question, passages), passages), A_TURN)
    : surveyed(
        question,
        survey,
        survey.candidates.filter(({ passage }) => ids.has(passage.id)),
      );
  return inReadingOrder(chosen.filter((one) => !isQuoted(history, one))).map(draftOf);
}
