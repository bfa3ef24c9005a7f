import { closenessOfRow, denseQueries } from "./dense";
import { coverageOf, margin } from "./floor";
import { indexesOf } from "./lexical";
import { type SearchHit, searchLibrary } from "./search";

/** For a person's search: the best passages that hold a word of the query, or clear the relevance floor without. */
export async function relevantHits(collectionIds: string[], query: string, topK: number): Promise<SearchHit[]> {
  const hits = await searchLibrary({ collectionIds, query, topK, mode: "best" });
  const passages = hits.map(({ passage }) => passage);
  const coverages = await coverageOf(await indexesOf(collectionIds), query, passages);
  const dense = await denseQueries(collectionIds, query);
  return hits.filter(
    ({ row }, at) => coverages[at] || margin({ coverage: 0, closeness: closenessOfRow(dense, row) }) >= 0,
  );
}
