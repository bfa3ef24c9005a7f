import { type IndexSummary, rowsOfOrigins, type Scored } from "#db/search-lookup";
import { byScore } from "./best-of";
import { type Closeness, closenessOfRow, denseQueries } from "./dense";
import { indexesOf, lexicalSearch } from "./lexical";

export const SEARCH_MODES = ["lexical", "expanded", "best"] as const;
export type SearchMode = (typeof SEARCH_MODES)[number];

/** Each half of the search offers at least this many passages to the fusion. */
const DEPTH = 100;

/** What is searched: collections, less some of their passages. */
export type Scope = { indexes: IndexSummary[]; without: Set<number> };

export async function scopeOf(collectionIds: string[], leaveOut: string[] = []): Promise<Scope> {
  return { indexes: await indexesOf(collectionIds), without: await rowsOfOrigins(collectionIds, leaveOut) };
}

/** `words` is the BM25 score as a share of the best one. A passage with no vector yet stands on its words alone. */
export function fuse(words: number, closeness: Closeness | null): number {
  if (!closeness) return words;
  const { weight } = closeness.encoder;
  return (1 - weight) * words + weight * closeness.value;
}

export async function rank(
  { indexes, without }: Scope,
  query: string,
  mode: SearchMode,
  limit: number,
): Promise<{ ranking: Scored[]; keywords: string[] }> {
  const depth = (mode === "best" ? Math.max(DEPTH, limit) : limit) + without.size;
  const wanted = (ranking: Scored[]) => ranking.filter(({ row }) => !without.has(row)).slice(0, depth - without.size);
  const byWords = wanted(await lexicalSearch(indexes, query, depth));
  const keywords: string[] = [];
  if (mode !== "best") return { ranking: byWords, keywords };

  const dense = await denseQueries(
    indexes.map(({ collectionId }) => collectionId),
    query,
  );
  const best = byWords[0]?.score || 1;
  const shares = new Map(byWords.map(({ row, score }) => [row, score / best]));
  const rows = new Set([
    ...shares.keys(),
    ...dense.flatMap(({ set, vector }) => wanted(set.nearest(vector, depth)).map(({ row }) => row)),
  ]);
  const ranking = Array.from(rows, (row) => ({ row, score: fuse(shares.get(row) ?? 0, closenessOfRow(dense, row)) }));
  return { ranking: ranking.sort(byScore).slice(0, limit), keywords };
}
