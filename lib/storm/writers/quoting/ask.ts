import { BASIC_FACT_WRITER, type Turn } from "#lib/domain/run/research";
import { contentWords } from "#lib/domain/text/words";
import type { Step, Writer } from "../writer";
import { keyOf, type Line } from "./lines";
import { ownedCount } from "./personas";
import { type Study, type Survey, topicOf } from "./study";
import { type Subject, tidyHeading } from "./subjects";

const QUERY_WORDS = 12;
/** A question has three queries, and each aims at one passage. */
const PASSAGES_A_QUESTION = 3;
const OPENINGS = ["What does “", "What do the sources say about “", "What else do"];

export const keywordsOf = (text: string): string => [...new Set(contentWords(text))].slice(0, QUERY_WORDS).join(" ");

export const isQuoted = (history: Turn[], { key }: Line): boolean =>
  history.some(({ facts }) => facts.some((fact) => keyOf(fact.passageId, fact) === key));

/** The subjects that one of this writer's own questions names. None for the topic itself, or for a person's question. */
export function subjectsIn(question: string, { subjects }: Survey): Subject[] {
  if (!OPENINGS.some((opening) => question.startsWith(opening))) return [];
  const named = subjects.filter(
    ({ label }) => question.includes(`about “${label}”`) || question.includes(`and “${label}”`),
  );
  return named.length ? named : subjects.filter(({ label }) => question.includes(`“${label}” say`));
}

function wordingOf(subjects: Subject[], history: Turn[]): string {
  const titles = new Set(subjects.map(({ passage }) => tidyHeading(passage.document.title)));
  const isOpening = subjects.length === 1 && !subjects[0]?.passage.headings.length;
  const who = titles.size === 1 ? `does “${[...titles].join()}”` : "do the sources";
  const about = isOpening ? "" : ` about ${subjects.map(({ label }) => `“${label}”`).join(" and ")}`;
  const again = history.some(({ text }) => text === `What ${who} say${about}?`);
  return `What ${again ? "else " : ""}${who} say${about}?`;
}

/** Aims at the subjects' passages that the interview has not tried for yet, spread over the turns that are left. */
function questionAbout(
  subjects: Subject[],
  history: Turn[],
  turnsLeft: number,
): { text: string; queries: string[] } | null {
  const tried = history.flatMap(({ queries }) => queries);
  const open = subjects.flatMap((subject) => {
    const missing = subject.wanted.filter((line) => !isQuoted(history, line));
    return [...Map.groupBy(missing, ({ passage }) => passage.id).values()]
      .map((lines) => `${keywordsOf(subject.label)} ${keywordsOf(lines.map(({ text }) => text).join(" "))}`.trim())
      .filter((query) => !tried.includes(query))
      .map((query) => ({ subject, query }));
  });
  const aims = open.slice(0, Math.min(PASSAGES_A_QUESTION, Math.ceil(open.length / Math.max(1, turnsLeft))));
  if (!aims.length) return null;
  return {
    text: wordingOf([...new Set(aims.map(({ subject }) => subject))], history),
    queries: aims.map(({ query }) => query),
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

  const { subjects } = await study.survey(step);
  if (!subjects.length) return null;
  const turnsLeft = brief.turns - history.length;
  if (isBasic) {
    const unowned = subjects.slice(ownedCount(brief));
    return questionAbout(unowned, history, turnsLeft) ?? questionAbout(subjects.slice(0, 1), history, 1);
  }

  const labels = (persona.focus || persona.name)
    .split(";")
    .map((part) => part.trim())
    .filter(Boolean);
  // A focus that a person wrote names no section, so it is searched for, with the topic and on its own.
  const written = labels.find(
    (label) =>
      !subjects.some((one) => one.label === label) && !history.some(({ text }) => text === `${brief.topic}: ${label}`),
  );
  if (written) return { text: `${brief.topic}: ${written}`, queries: [`${written} ${keywordsOf(topic)}`, written] };
  return questionAbout(
    subjects.filter(({ label }) => labels.includes(label)),
    history,
    turnsLeft,
  );
}
