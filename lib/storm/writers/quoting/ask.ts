import { BASIC_FACT_WRITER, type Turn } from "#lib/domain/run/research";
import { contentWords } from "#lib/domain/text/words";
import type { Step, Writer } from "../writer";
import { type Study, type Survey, topicOf } from "./study";
import { type Subject, tidyHeading } from "./subjects";
import type { Candidate } from "./worth";

const QUERY_WORDS = 10;
const SUBJECTS_A_QUESTION = 3;
const FOLLOW_UP = "What else";
const OPENINGS = ["What does “", "What do the sources say about “", FOLLOW_UP];

export const keywordsOf = (text: string): string => [...new Set(contentWords(text))].slice(0, QUERY_WORDS).join(" ");

export const isQuoted = (history: Turn[], { passage, unit }: Candidate): boolean =>
  history.some(({ facts }) => facts.some(({ passageId, start }) => passageId === passage.id && start === unit.start));

/** The subjects that one of this writer's own questions names. None for the topic itself, or for a person's question. */
export function subjectsIn(question: string, { subjects }: Survey): Subject[] {
  if (!OPENINGS.some((opening) => question.startsWith(opening))) return [];
  const named = subjects.filter(
    ({ label }) => question.includes(`about “${label}”`) || question.includes(`and “${label}”`),
  );
  return named.length ? named : subjects.filter(({ label }) => question.includes(`“${label}” say`));
}

function questionAbout(subjects: Subject[], history: Turn[], again: boolean): { text: string; queries: string[] } {
  const [only] = subjects.length === 1 ? subjects : [];
  const missing = ({ wanted }: Subject) => wanted.filter((one) => !isQuoted(history, one));
  const query = ({ label }: Subject, text = "") => `${label} ${keywordsOf(text)}`.trim();
  const about = `about ${subjects.map(({ label }) => `“${label}”`).join(" and ")}`;
  if (!only)
    return {
      text: `What do the sources say ${about}?`,
      queries: subjects.map((one) => query(one, missing(one)[0]?.text)),
    };

  const title = tidyHeading(only.passage.document.title);
  const passages = [...Map.groupBy(missing(only), ({ passage }) => passage.id).values()];
  return {
    text: `${again ? FOLLOW_UP : "What"} does “${title}” say${only.passage.headings.length ? ` ${about}` : ""}?`,
    queries: [...passages.slice(0, 2).map(([first]) => query(only, first?.text)), title],
  };
}

/** Asks about what the interview has not covered yet: the persona's own subjects, or those that no persona has. */
export async function ask(
  study: Study,
  step: Step,
  { persona, history }: Parameters<Writer["ask"]>[1],
): ReturnType<Writer["ask"]> {
  const { brief } = study;
  const topic = topicOf(brief);
  const isBasic = persona.id === BASIC_FACT_WRITER.id;
  if (isBasic && !history.length) {
    return { text: topic, queries: [topic, keywordsOf(topic), brief.purpose && `${topic}. ${brief.purpose}`] };
  }

  const survey = await study.survey(step);
  if (!survey.subjects.length) return null;
  const timesAsked = (subject: Subject) =>
    history.filter(({ text }) => subjectsIn(text, survey).includes(subject)).length;
  const isOpen = ({ wanted }: Subject) => wanted.some((one) => !isQuoted(history, one));

  if (isBasic) {
    const shared = Math.max(0, brief.perspectives - brief.disciplines.length) * brief.turns;
    const fresh = (some: Subject[]) => some.filter((subject) => isOpen(subject) && !timesAsked(subject));
    const unowned = fresh(survey.subjects.slice(shared)).slice(0, shared ? SUBJECTS_A_QUESTION : 1);
    const next = unowned.length ? unowned : fresh(survey.subjects).slice(0, 1);
    return next.length ? questionAbout(next, history, false) : null;
  }

  const labels = (persona.focus || persona.name)
    .split(";")
    .map((part) => part.trim())
    .filter(Boolean);
  for (const label of labels) {
    const subject = survey.subjects.find((one) => one.label === label);
    if (subject && isOpen(subject) && !timesAsked(subject)) return questionAbout([subject], history, false);
    // A focus that a person wrote names no section, so it is searched for, with the topic and on its own.
    const text = `${brief.topic}: ${label}`;
    if (!subject && !history.some((turn) => turn.text === text))
      return { text, queries: [`${label} ${keywordsOf(topic)}`, label] };
  }
  const unfinished = survey.subjects.find(
    (subject) => labels.includes(subject.label) && isOpen(subject) && timesAsked(subject) === 1,
  );
  return unfinished ? questionAbout([unfinished], history, true) : null;
}
