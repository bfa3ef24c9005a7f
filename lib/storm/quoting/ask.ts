import { BASIC_FACT_WRITER } from "#lib/domain/research";
import { contentWords } from "#lib/domain/words";
import type { Step, Writer } from "../writer";
import { type Study, subjectOf } from "./study";
import { questionAbout, type Subject, subjectsOf } from "./subjects";
import { contextOf } from "./worth";

export const keywordsOf = (text: string): string => [...new Set(contentWords(text))].join(" ");

/** Asks about the next subject of the persona's focus, or else about the best one that the interview has not covered. */
export async function ask(
  study: Study,
  step: Step,
  { persona, history }: Parameters<Writer["ask"]>[1],
): ReturnType<Writer["ask"]> {
  const { brief } = study;
  const topic = subjectOf(brief);
  const isBasic = persona.id === BASIC_FACT_WRITER.id;
  if (isBasic && !history.length) {
    return { text: topic, queries: [topic, keywordsOf(topic), brief.purpose && `${topic}. ${brief.purpose}`] };
  }

  const subjects = subjectsOf(await study.survey(step));
  const seen = new Set(history.flatMap(({ passageIds }) => passageIds));
  const isNew = (text: string) => !history.some((turn) => turn.text === text);
  const uncovered = subjects.filter(
    (subject) => isNew(questionAbout(subject)) && subject.passages.some(({ id }) => !seen.has(id)),
  );
  const about = (subject: Subject) => ({
    text: questionAbout(subject),
    queries: [contextOf(subject.passages[0]).replaceAll(" › ", " "), `${subject.label} ${keywordsOf(topic)}`],
  });
  if (isBasic) {
    const [next] = uncovered;
    return next ? { ...about(next), queries: [...about(next).queries, topic] } : null;
  }

  for (const label of (persona.focus || persona.name)
    .split(";")
    .map((part) => part.trim())
    .filter(Boolean)) {
    const subject = subjects.find((one) => one.label === label);
    // A focus that a person wrote names no section, so it is searched for, on its own and with the topic.
    const next = subject
      ? about(subject)
      : { text: `${brief.topic}: ${label}`, queries: [`${label} ${keywordsOf(topic)}`, label] };
    if (isNew(next.text)) return next;
  }
  return null;
}
