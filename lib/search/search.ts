import { loadPassages } from "#db/passages";
import { searchText } from "#db/search-index";
import { passageIdsOf, type Scored } from "#db/search-lookup";
import type { Passage } from "#lib/domain/document";
import { Problem } from "#lib/domain/problem";
import { rank, type SearchMode, scopeOf } from "./rank";

export const SEARCH_LIMITS = { query: 10_000, topK: 1000 } as const;

export type SearchHit = { row: number; passage: Passage; score: number };

export function textOf({ document, headings, text }: Passage): string {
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

/** The best passages for a query, however weak. `leaveOut` holds origins. */
export async function searchLibrary(input: {
  collectionIds: string[];
  query: string;
  topK: number;
  mode: SearchMode;
  leaveOut?: string[];
}): Promise<SearchHit[]> {
  const query = input.query.trim();
  if (query.length > SEARCH_LIMITS.query)
    throw new Problem("too-large", `A query can have up to ${SEARCH_LIMITS.query} characters. Shorten it.`);
  if (!query) return [];
  const { ranking } = await rank(await scopeOf(input.collectionIds, input.leaveOut), query, input.mode, input.topK);
  return loadHits(ranking);
}
