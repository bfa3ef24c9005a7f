import { type IndexSummary, rowsOfOrigins, type Scored } from "#db/search/search-lookup";
import { byScore } from "./best-of";
import { closenessOfRow, denseQueries } from "./dense";
import { type Expansion, expandedSearch } from "./expansion/expand";
import { fuse } from "./fuse";
import { indexesOf, lexicalSearch } from "./lexical";

export const SEARCH_MODES = ["lexical", "expanded", "best"] as const;
export type SearchMode = (typeof SEARCH_MODES)[number];
/** `fused` is `best` without expansion, which training must not lean on. */
export type RankMode = SearchMode | "fused";

/** Each half of the search offers at least this many passages to the fusion. */
const DEPTH = 100;

/** What is searched: collections, less some of their passages. */
export type Scope = { indexes: IndexSummary[]; without: Set<number> };

export async function scopeOf(collectionIds: string[], leaveOut: string[] = []): Promise<Scope> {
  return { indexes: await indexesOf(collectionIds), without: await rowsOfOrigins(collectionIds, leaveOut) };
}

async function byTerms(index: IndexSummary, query: string, mode: RankMode, limit: number): Promise<Expansion> {
  const expands = mode === "expanded" || mode === "best";
  const expansion = expands ? await expandedSearch(index, query, limit, { forExpert: mode === "best" }) : null;
  return expansion ?? { ranking: await lexicalSearch(index, query, limit), keywords: [] };
}

export async function rank(
  { indexes, without }: Scope,
  query: string,
  mode: RankMode,
  limit: number,
): Promise<Expansion> {
  const fuses = mode === "best" || mode === "fused";
  const depth = (fuses ? Math.max(DEPTH, limit) : limit) + without.size;
  const wanted = (ranking: Scored[]) => ranking.filter(({ row }) => !without.has(row)).slice(0, depth - without.size);
  const found = await Promise.all(indexes.map((index) => byTerms(index, query, mode, depth)));
  const byWords = wanted(found.flatMap(({ ranking }) => ranking).sort(byScore));
  const keywords = found.flatMap(({ keywords }) => keywords).sort((a, b) => b.weight - a.weight);
  if (!fuses) return { ranking: byWords, keywords };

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
