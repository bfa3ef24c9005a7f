import { embeddingBacklog } from "#db/search/embeddings";
import type { Passage } from "#lib/domain/library/document";
import { isDownloaded } from "#lib/models/local/local-model";
import { type Closeness, closenessOf, closenessOfRow, denseQueries } from "./dense";
import { embedPending } from "./embed-pending";
import { canRead, encode, encoderFor } from "./encoders";
import { addedWords } from "./expansion/expand";
import { coverageOf, margin } from "./floor";
import { fuse } from "./fuse";
import { rank, type Scope, scopeOf } from "./rank";
import { rerankingIsOn } from "./rerank";
import { loadHits, reranked, type SearchHit, searchableText } from "./search";
import { dot } from "./vectors";

/** For each place in the result, this many passages are considered. */
const CHOICE = 6;
const MENU_SHARE = 0.75;
/** How far the floor is lowered for a `lenient` search. */
const LENIENCE = 0.3;
const LONGEST_QUERY = 1000;
/** Of the pages fetched for a question, this many passages are encoded: those that share the most words with it. */
const MOST_EXTRA = 24;

type Candidate = { passage: Passage; score: number; margin: number };

/** The best passages for a query with their margins. A query that strays from its question is held to both. */
export async function judgedHits(
  scope: Scope,
  question: string,
  query: string,
  limit: number,
): Promise<{ hits: (SearchHit & Candidate)[]; keywords: string[] }> {
  const { ranking, keywords } = await rank(scope, query, "best", limit);
  const hits = await loadHits(ranking);
  const marginsFor = async (text: string) => {
    const dense = await denseQueries(
      scope.indexes.map(({ collectionId }) => collectionId),
      text,
    );
    const coverages = await coverageOf(
      scope.indexes,
      text,
      hits.map(({ passage }) => passage),
    );
    return hits.map(({ row }, at) => margin({ coverage: coverages[at] ?? 0, closeness: closenessOfRow(dense, row) }));
  };
  const ofQuestion = await marginsFor(question);
  const ofQuery = query === question ? ofQuestion : await marginsFor(query);
  return {
    keywords: addedWords(keywords),
    hits: hits.map((hit, at) => ({ ...hit, margin: jointMargin(ofQuestion[at] ?? 0, ofQuery[at] ?? 0) })),
  };
}

/** A list of links matches many a query by its labels, and answers none. */
function isMenu({ text, spans }: Passage): boolean {
  const links = spans.filter(({ kind }) => kind === "link");
  return links.reduce((sum, { start, end }) => sum + end - start, 0) > MENU_SHARE * text.length;
}

function jointMargin(ofQuestion: number, ofQuery: number): number {
  return Math.max(ofQuestion, (ofQuestion + 2 * ofQuery) / 3);
}

async function closenessTo(query: string, passage: Passage): Promise<Closeness | null> {
  const encoder = encoderFor(passage.document.language);
  const [asked, found] = (canRead(encoder, query) && (await encode(encoder, [query, searchableText(passage)]))) || [];
  return asked && found ? closenessOf(encoder, dot(asked, found)) : null;
}

async function judgedExtra(question: string, query: string, extra: Passage[]): Promise<Candidate[]> {
  const coverages = await coverageOf([], query, extra);
  const likeliest = extra
    .map((passage, at) => ({ passage, coverage: coverages[at] ?? 0 }))
    .sort((a, b) => b.coverage - a.coverage)
    .slice(0, MOST_EXTRA);
  const ofQuestion = await coverageOf(
    [],
    question,
    likeliest.map(({ passage }) => passage),
  );
  return Promise.all(
    likeliest.map(async ({ passage, coverage }, at) => {
      const closeness = await closenessTo(query, passage);
      const asked = { coverage: ofQuestion[at] ?? 0, closeness: await closenessTo(question, passage) };
      return {
        passage,
        score: fuse(coverage, closeness),
        margin: jointMargin(margin(asked), margin({ coverage, closeness })),
      };
    }),
  );
}

/** A run that starts just after a small upload should not search it by words alone, so it waits a little, but not for a download. */
export async function awaitFreshEmbeddings(collectionIds: string[]): Promise<void> {
  const waiting = (await embeddingBacklog()).filter(({ collectionId }) => collectionIds.includes(collectionId));
  const passages = waiting.reduce((sum, backlog) => sum + backlog.passages, 0);
  const atHand = waiting.every(({ language }) => isDownloaded(encoderFor(language)));
  if (atHand && passages > 0 && passages <= 500)
    await embedPending({ collectionIds, signal: AbortSignal.timeout(5000) });
}

/**
 * The expert's search: up to `topK` passages a query, all above the relevance floor. None: the sources do not cover the
 * question. `seen` holds passage ids: such a passage keeps its place, since it may be the one that answers, and the best
 * new one comes too. `extra` passages, from the web, fill the places that the team's own leave, and
 * always have one. A `lenient` search is for a reader who will judge each passage: customers seldom use a source's words.
 */
export async function retrieve(input: {
  collectionIds: string[];
  leaveOut?: string[];
  question: string;
  queries: string[];
  topK: number;
  seen: Iterable<string>;
  extra?: Passage[];
  lenient?: boolean;
}): Promise<{ passages: Passage[]; keywords: string[][] }> {
  const { collectionIds, topK, extra = [] } = input;
  await awaitFreshEmbeddings(collectionIds);
  const scope = await scopeOf(collectionIds, input.leaveOut);
  const question = input.question.trim().slice(0, LONGEST_QUERY);
  const least = input.lenient ? -LENIENCE : 0;
  const seen = new Set(input.seen);
  const chosen = new Map<string, Passage>();
  const choose = (candidates: Candidate[], places: number) => {
    const ranked = candidates
      .filter(({ passage, margin }) => margin >= least && !chosen.has(passage.id))
      .sort((a, b) => b.score - a.score);
    const taken = ranked.slice(0, places);
    const fresh = ranked.slice(places).find(({ passage }) => !seen.has(passage.id));
    if (fresh && taken.some(({ passage }) => seen.has(passage.id))) taken.push(fresh);
    for (const { passage } of taken) chosen.set(passage.id, passage);
    return taken.length;
  };

  const queries = (input.queries.length ? input.queries : [""]).map(
    (query) => query.trim().slice(0, LONGEST_QUERY) || question,
  );
  const searches = await Promise.all(queries.map((query) => judgedHits(scope, question, query, CHOICE * topK)));
  const found = searches.flatMap(({ hits }, from) =>
    hits.filter(({ passage, margin }) => margin >= least && !isMenu(passage)).map((hit) => ({ ...hit, from })),
  );
  // Once for the question, over what all of its queries found.
  const own = rerankingIsOn() ? await reranked(question, found) : found;
  for (const [at, query] of queries.entries()) {
    const taken = choose(
      own.filter(({ from }) => from === at),
      topK,
    );
    choose(await judgedExtra(question, query, extra), Math.max(1, topK - taken));
  }
  const keywords = searches.map((search) => search.keywords);
  const fromWeb = ({ document }: Passage) => Number(document.source !== "library");
  return {
    passages: [...chosen.values()].sort((a, b) => fromWeb(a) - fromWeb(b)),
    keywords: keywords.slice(0, input.queries.length),
  };
}
