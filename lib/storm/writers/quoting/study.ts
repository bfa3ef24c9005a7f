import { questionsOfBrief } from "#lib/domain/gaps/gap";
import type { Passage } from "#lib/domain/library/document";
import { BRIEF_LIMITS, type Brief } from "#lib/domain/run/brief";
import { detectLanguage } from "#lib/domain/text/language";
import type { Step } from "../writer";
import { choose, inReadingOrder } from "./choose";
import { leadOf } from "./opening";
import type { Given } from "./place";
import { facetsOf, type Measure, measureOf, readAround, type Tools } from "./reading";
import { type Subject, subjectsOf } from "./subjects";
import { type Candidate, weigh } from "./worth";

/** What the sources hold on the topic. No subjects: they do not cover it. */
export type Survey = Measure & Given & { candidates: Candidate[]; subjects: Subject[] };

/**
 * What the quoting writer's steps share. Where a model draws on its memory to know what is worth asking, they draw on
 * the survey. It only steers: a fact still enters the article through a question that retrieved its passage.
 */
export type Study = Tools & { survey(step: Step): Promise<Survey> };

const RETRIEVED = 20;
const QUESTIONS_TRIED = 8;
/** The interviews look for this much more than the length asked for. */
const SPARE = 1.4;
const WORDS_A_SECTION = 160;

/** The topic, narrowed to the product or plan that the article is about. */
export function topicOf({ topic, appliesTo }: Brief): string {
  return appliesTo ? `${topic} (${appliesTo})` : topic;
}

/** Below this share of the best sentence's worth, a sentence would only be padding. A short article is stricter. */
export const floorOf = ({ words }: Brief): number => 0.007 * Math.max(1, 1000 / words);

/** The most sections, and so the most documents, that an article of this length has room for. */
export function mostParts({ words }: Brief): number {
  return Math.min(Math.max(3, Math.floor(words / WORDS_A_SECTION)), BRIEF_LIMITS.ownSections);
}

/** An article that is meant to close a gap would otherwise be padded with whatever shares its words. */
async function answersAReader({ brief, rate }: Tools, step: Step, passages: Passage[]): Promise<boolean> {
  const questions = questionsOfBrief(brief).slice(0, QUESTIONS_TRIED);
  for (const question of questions) if ((await rate(step, question, passages)).length) return true;
  return questions.length === 0;
}

async function survey(tools: Tools, step: Step): Promise<Survey> {
  const { brief, sources } = tools;
  const subject = [topicOf(brief), brief.purpose].filter(Boolean).join(". ");
  // The expert's search has the relevance floor, and so decides whether the topic is covered at all.
  // A long Japanese topic falls below it for its many endings, so its parts may speak for it.
  const facets = detectLanguage(subject) === "ja" ? facetsOf(subject, "ja") : [];
  const asked = { question: brief.topic, queries: [subject, ...facets], seen: [], topK: RETRIEVED };
  const { passages: found } = await sources.retrieve(step, asked);
  const isCovered = found.length > 0 && (await answersAReader(tools, step, found));
  const measure = isCovered ? await readAround(tools, subject, found) : measureOf(subject, []);
  const read = measure.passages.filter(({ id }) => measure.relevance.has(id));
  const candidates = await weigh(tools, measure, read);
  const body = choose(candidates, { words: brief.words * SPARE, documents: mostParts(brief), floor: floorOf(brief) });
  const wanted = [...new Set([...leadOf(brief, candidates), ...body])];
  const mainDocumentId = inReadingOrder(wanted)[0]?.passage.document.id;
  return { ...measure, topic: brief.topic, mainDocumentId, candidates, subjects: subjectsOf(wanted) };
}

export function openStudy(tools: Tools): Study {
  let made: Promise<Survey> | undefined;
  return {
    ...tools,
    survey(step) {
      made ??= survey(tools, step);
      return made;
    },
  };
}
