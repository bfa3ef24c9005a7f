import { loadPassages } from "#db/library/passages";
import { searchText } from "#db/search/search-index";
import { passageIdsOf, type Scored } from "#db/search/search-lookup";
import type { Passage } from "#lib/domain/library/document";
import { Problem } from "#lib/domain/problem";
import { rank, type SearchMode, scopeOf } from "./rank";
import { rerank, rerankingIsOn } from "./rerank";

const RERANKED = 20;
const SCORE_A_LOGIT = 0.03;

export const SEARCH_LIMITS = { query: 10_000, topK: 1000 } as const;

export type SearchHit = { row: number; passage: Passage; score: number };

export function searchableText({ document, headings, text }: Passage): string {
  return searchText(document.title, headings, text);
}

export async function loadHits(ranking: Scored[]): Promise<SearchHit[]> {
  const ids = await passageIdsOf(ranking.map(({ row }) => row));
  const passages = new Map((await loadPassages([...ids.values()])).map((passage) => [passage.id, passage]));
  return ranking.flatMap(({ row, score }) => {
    const passage = passages.get(ids.get(row) ?? "");
    return passage ? [{ row, passage, score }] : [];
  });
}

export function checkedQuery(query: string): string {
  if (query.length <= SEARCH_LIMITS.query) return query.trim();
  throw new Problem("too-large", `A query can have up to ${SEARCH_LIMITS.query} characters. Shorten it.`);
}

/** The best passages for a query, however weak. `leaveOut` holds origins. */
export async function searchLibrary(input: {
  collectionIds: string[];
  query: string;
  topK: number;
  mode: SearchMode;
  leaveOut?: string[];
}): Promise<SearchHit[]> {
  const query = checkedQuery(input.query);
  if (!query) return [];
  const reranks = input.mode === "best" && rerankingIsOn();
  const scope = await scopeOf(input.collectionIds, input.leaveOut);
  const hits = await loadHits(
    (await rank(scope, query, input.mode, Math.max(input.topK, reranks ? RERANKED : 0))).ranking,
  );
  return (reranks ? await reranked(query, hits) : hits).slice(0, input.topK);
}

/** Blends the cross-encoder's opinion of the best few into their scores. It only ever raises a score. */
export async function reranked<Hit extends { passage: Passage; score: number }>(
  question: string,
  hits: Hit[],
): Promise<Hit[]> {
  const best = [
    ...new Map(hits.toSorted((a, b) => b.score - a.score).map(({ passage }) => [passage.id, passage])).values(),
  ].slice(0, RERANKED);
  const logits = await rerank(question, best.map(searchableText));
  if (!logits) return hits;
  const least = Math.min(...logits);
  const bonuses = new Map(best.map(({ id }, at) => [id, SCORE_A_LOGIT * ((logits[at] ?? least) - least)]));
  return hits
    .map((hit) => ({ ...hit, score: hit.score + (bonuses.get(hit.passage.id) ?? 0) }))
    .sort((a, b) => b.score - a.score);
}
