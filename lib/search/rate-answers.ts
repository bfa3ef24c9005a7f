import type { Rating } from "#lib/domain/ask/rating";
import type { Passage } from "#lib/domain/library/document";
import { isProblem } from "#lib/domain/problem";
import { evidenceAt, scopeOf } from "#lib/domain/run/research";
import { splitSentences } from "#lib/domain/text/sentences";
import { stems } from "#lib/domain/text/words";
import type { DownloadOptions } from "#lib/models/local/download";
import { type LocalModel, runModel } from "#lib/models/local/local-model";
import { answerability, LONGEST } from "#lib/models/reading/answerable";
import { answerIsEntailed } from "#lib/models/reading/entailed";
import { findSpans, type Spans } from "#lib/models/reading/find-spans";
import { canRead, ENGLISH, encoderFor } from "./encoders";
import { coverageOf } from "./floor";
import { indexesOf } from "./lexical";
import { MULTILINGUAL_RERANKER, RERANKER } from "./rerank";
import { searchableText } from "./search";
import { similarity } from "./similarity";

/** Each stage is slower than the one before it, and gets the best of what that one saw. */
const MOST = { reranked: 16, read: 5, judged: 3, withoutReading: 3, lines: 8, entailed: 4 };
/** A cosine of 1, and a coverage of 1, count as this many logits. */
const LIKENESS = 30;
const COVERAGE = 10;
/** A line's sum is divided by this, so that its score has the scale of one logit in every way of rating. */
const SIGNS = 5;
/** That model's log odds spread less than half as widely as the logits of the other two. */
const ANSWERABILITY = 3;
/** What the checker's log odds count for: in choosing a line, and in whether there is an answer. */
const ENTAILED = { line: 0.5, answer: 1.5 };
/** What the best line needs for there to be an answer, by each way of rating. Set with bench/ask.ts. */
const BAR = { worthReading: -13, read: -8, reranked: -1, coverage: 0.55 };
/** To the models, alerts by email answer a question about alerts in Slack. It costs this much to lack such a name. */
const MISSING_NAME = 8;
const NAME = /(?<=[\p{Ll},] )\p{Lu}[\p{L}\d]+/gu;
/** The logits of words that the reading model did not get to. */
const UNREAD = -20;

type Request = {
  collectionIds: string[];
  question: string;
  /** The likeliest first. */
  passages: Passage[];
  signal: AbortSignal;
  showNote(note: string | null): void;
  warn(message: string): void;
};

const best = <One extends { score: number }>(some: One[], most = some.length) =>
  some.toSorted((a, b) => b.score - a.score).slice(0, most);
const mean = (...values: number[]) => values.reduce((sum, value) => sum + value) / values.length;
const linesIn = (passage: Passage) => passage.units.map((unit) => ({ passage, unit, at: unit.start }));

function withScope({ passage, unit }: Pick<Rating, "passage" | "unit">): string {
  const evidence = evidenceAt(passage, unit);
  return [...scopeOf(evidence), evidence.fact.quote].join("\n");
}

async function logitsOf(model: LocalModel, question: string, texts: string[], options: DownloadOptions) {
  const pairs = texts.map((text): [string, string] => [question, text]);
  return (await runModel(model, pairs, options)).map(([logit = 0]) => logit);
}

async function likeliest(model: LocalModel, { question, passages }: Request, options: DownloadOptions) {
  const some = passages.slice(0, MOST.reranked);
  const logits = await logitsOf(model, question, some.map(searchableText), options);
  // The search's order still counts a little, since the two err in different ways.
  const ranked = some.map((passage, at) => ({ passage, logit: logits[at] ?? 0, score: (logits[at] ?? 0) - at / 3 }));
  return best(ranked, MOST.read);
}

/** The best span that begins within a range of the text. */
const spanIn = (found: Spans | undefined, from: number, to: number) =>
  found?.spans.find(({ start }) => start >= from && start < to) ?? { start: from, end: from, score: UNREAD };

function lacksName(question: string, text: string): boolean {
  const said = new Set(stems(text, "en"));
  return stems(question.match(NAME)?.join(" ") ?? "", "en").some((stem) => !said.has(stem));
}

/** A passage under its headings, cut around a place in it if it is too long for the answerability model. */
function around(passage: Passage, at: number): string {
  const room = LONGEST.text - (searchableText(passage).length - passage.text.length);
  const from = Math.min(at - room / 2, passage.text.length - room);
  const start = passage.units.find((unit) => unit.start >= from || unit.end > at)?.start;
  return searchableText({ ...passage, text: passage.text.slice(start) });
}

/** Rates each line again by itself, and asks the checker about the best. `asked` is the question without its story. */
async function lineByLine(question: string, asked: string, lines: Rating[], options: DownloadOptions) {
  const alone = lines.map(withScope);
  const [logits, found, [likeness = []]] = await Promise.all([
    logitsOf(RERANKER, question, alone, options),
    findSpans(question, alone, options),
    similarity([question], alone),
  ]);
  const rated = lines.map((line, at) => {
    const text = alone[at] ?? "";
    const span = spanIn(found[at], text.length - (line.unit.end - line.unit.start), text.length);
    const score = (line.score + (logits[at] ?? 0) + span.score + LIKENESS * (likeness[at] ?? 0)) / SIGNS;
    return { line, score, text, answer: text.slice(span.start, span.end) };
  });
  return Promise.all(
    best(rated, MOST.entailed).map(async ({ line, score, text, answer }) => {
      const entailed = await answerIsEntailed({ question: asked, text, answer }, options);
      return { ...line, entailed, score: score + ENTAILED.line * entailed };
    }),
  );
}

/**
 * The reranker knows what is on the subject, the reading model which words would be the answer, and the answerability
 * model whether they are one. Whole passages tell best whether there is an answer; which line has it shows better once
 * each is also seen alone.
 */
async function byReading(request: Request, options: DownloadOptions): Promise<Rating[]> {
  const { question } = request;
  const passages = await likeliest(RERANKER, request, options);
  const texts = passages.map(({ passage }) => searchableText(passage));
  // A customer tells their story before they ask, and the reading model then looks for the story.
  const asked = question.slice(splitSentences(question).findLast(({ end }) => question[end - 1] === "?")?.start);
  const readings = await Promise.all([...new Set([question, asked])].map((one) => findSpans(one, texts, options)));
  const read = passages.flatMap(({ passage, score: relevance }, index) => {
    const offset = (texts[index]?.length ?? 0) - passage.text.length;
    const lines = linesIn(passage).map((line) => {
      const spans = readings.map((found) => spanIn(found[index], offset + line.unit.start, offset + line.unit.end));
      const [{ start, score } = { start: 0, score: UNREAD }] = best(spans);
      return { ...line, at: start - offset, score: relevance + score };
    });
    return best(lines, 1).map((line) => ({ ...line, lines }));
  });

  const judged = best(read, MOST.judged);
  const excerpts = judged.map(({ passage, at }) => around(passage, at));
  const odds = (await answerability(question, excerpts, options)).map((logit) => ANSWERABILITY * logit);
  const doubt = (passage: Passage) => (lacksName(asked, searchableText(passage)) ? MISSING_NAME : 0);
  const promise = Math.max(...judged.map(({ passage, score }, at) => score + (odds[at] ?? 0) - doubt(passage)));
  if (promise < BAR.worthReading) return [];

  const lines = best(
    judged.flatMap((one, at) => one.lines.map((line) => ({ ...line, score: line.score + (odds[at] ?? 0) }))),
    MOST.lines,
  );
  const rated = best(await lineByLine(question, asked, lines, options));
  return rated[0] && promise + ENTAILED.answer * rated[0].entailed >= BAR.read ? rated : [];
}

/** The reading model knows English only. */
async function byReranking(request: Request, options: DownloadOptions): Promise<Rating[]> {
  const { question } = request;
  const passages = (await likeliest(MULTILINGUAL_RERANKER, request, options)).slice(0, MOST.withoutReading);
  const all = passages.flatMap(({ passage, logit }) => linesIn(passage).map((line) => ({ ...line, logit })));
  const [likeness = []] = await similarity([question], all.map(withScope));
  const lines = best(
    all.map((line, at) => ({ ...line, score: likeness[at] ?? 0 })),
    MOST.lines,
  );
  const logits = await logitsOf(MULTILINGUAL_RERANKER, question, lines.map(withScope), options);
  const rated = lines.map(({ logit, ...line }, at) => ({ ...line, score: mean(logit, logits[at] ?? 0) }));
  return rated.some(({ score }) => score >= BAR.reranked) ? rated : [];
}

/** A passage answers if it has enough of the question's words, the rarer ones counting for more. */
async function byWords({ collectionIds, question, passages }: Request): Promise<Rating[]> {
  const indexes = await indexesOf(collectionIds);
  const some = passages.slice(0, MOST.withoutReading);
  if ((await coverageOf(indexes, question, some)).every((coverage) => coverage < BAR.coverage)) return [];
  const lines = some.flatMap(linesIn);
  const alone = lines.map(({ passage, unit }) => ({ ...passage, units: [unit] }));
  const coverages = await coverageOf(indexes, question, alone);
  return lines.map((line, at) => ({ ...line, score: COVERAGE * (coverages[at] ?? 0) - some.indexOf(line.passage) }));
}

/** The lines of the passages that come nearest to answering a question, the best first. None if no line answers it. */
export async function rateAnswers(request: Request): Promise<Rating[]> {
  const { question, passages, signal, showNote, warn } = request;
  const isEnglish =
    canRead(ENGLISH, question) &&
    passages.slice(0, MOST.read).every(({ document }) => encoderFor(document.language) === ENGLISH);
  const options: DownloadOptions = {
    signal,
    onProgress: ({ received, total }) =>
      showNote(`Downloading a model for answers: ${Math.round(received / 1e6)} of ${Math.round(total / 1e6)} MB`),
  };
  try {
    return best(await (isEnglish ? byReading : byReranking)(request, options));
  } catch (error) {
    if (!isProblem(error, "unavailable")) throw error;
    warn(`The answer was looked for by the question's words alone, which is less reliable. ${error.message}`);
    return best(await byWords(request), MOST.lines);
  } finally {
    showNote(null);
  }
}
