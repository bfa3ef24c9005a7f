import { BRIEF_LIMITS, type Brief } from "#lib/domain/run/brief";
import { wordCount } from "#lib/domain/text/word-count";
import type { PersonaDraft, Step } from "../writer";
import { contextOf } from "./reading";
import type { Study } from "./study";
import { headingOf, type Subject, tidyHeading } from "./subjects";

/** The titles of the documents that speak of the topic. */
export async function relatedTopics(study: Study, step: Step): Promise<string[]> {
  return [...new Set((await study.survey(step)).subjects.map(({ passage }) => tidyHeading(passage.document.title)))];
}

/** A question can aim at three passages, and a subject often has more than one. */
const SUBJECTS_A_TURN = 2;

/** How many of the survey's subjects, from the weightiest, go to personas. The basic fact writer has the rest. */
export const ownedCount = ({ perspectives, disciplines, turns }: Brief): number =>
  Math.max(0, perspectives - disciplines.length) * turns * SUBJECTS_A_TURN;

type Panelist = { name: string; subjects: Subject[] };

/** A document is one perspective. Where there are too few documents, each of their main sections is. */
function seedsOf(subjects: Subject[], count: number): Panelist[] {
  const groups = (key: (subject: Subject) => string) =>
    [...Map.groupBy(subjects, key)].map(([name, own]) => ({ name, subjects: own.slice(0, 1) }));
  const documents = groups(({ passage }) => tidyHeading(passage.document.title));
  const sections = groups(({ passage }) => headingOf({ ...passage, headings: passage.headings.slice(0, 1) }));
  return (
    documents.length >= count ? documents : sections.length >= count ? sections : groups(({ label }) => label)
  ).slice(0, count);
}

/** Shares the sections that bear on the topic among the personas, each to the one whose own it is most like. */
export async function personas(study: Study, step: Step): Promise<PersonaDraft[]> {
  const { disciplines, perspectives, turns } = study.brief;
  const all = (await study.survey(step)).subjects.slice(0, ownedCount(study.brief));
  const named = disciplines
    .slice(0, perspectives)
    .map((discipline) => ({ name: `${discipline} editor`, focus: discipline }));
  const panel = seedsOf(all, perspectives - named.length);

  const open = all.filter((subject) => !panel.some(({ subjects }) => subjects.includes(subject)));
  const describe = ({ passage }: Subject) => contextOf(passage);
  const likeness = await study.similarity(
    open.map(describe),
    panel.map(({ subjects }) => subjects.map(describe).join(" ")),
  );
  for (const [index, subject] of open.entries()) {
    const fit = (panelist: Panelist) => likeness[index]?.[panel.indexOf(panelist)] ?? 0;
    const [nearest] = panel
      .filter(({ subjects }) => subjects.length < turns * SUBJECTS_A_TURN)
      .sort((a, b) => fit(b) - fit(a));
    nearest?.subjects.push(subject);
  }
  return [
    ...named,
    ...panel.map(({ name, subjects }) => ({
      name: wordCount(name) <= 5 ? `${name} editor` : `Editor of “${name}”`,
      focus: subjects
        .map(({ label }) => label)
        .join("; ")
        .slice(0, BRIEF_LIMITS.note),
    })),
  ];
}
