import { type IndexSummary, indexChanges, matchTerms, type Scored, summariseIndex } from "#db/search/search-lookup";
import { queryTerms } from "#lib/domain/search/search-terms";

/** A query is stemmed for this many of a collection's languages. */
const MOST_LANGUAGES = 3;

const summaries = new Map<string, IndexSummary>();

/** Those of the collections that hold passages. */
export async function indexesOf(collectionIds: string[]): Promise<IndexSummary[]> {
  const found: IndexSummary[] = [];
  for (const collectionId of new Set(collectionIds)) {
    const known = summaries.get(collectionId);
    const summary =
      known && known.changes === (await indexChanges(collectionId)) ? known : await summariseIndex(collectionId);
    summaries.set(collectionId, summary);
    if (summary.size) found.push(summary);
  }
  return found;
}

export function languagesOf(index: IndexSummary): string[] {
  return [...new Set(index.languages.map(({ language }) => language ?? "en"))].slice(0, MOST_LANGUAGES);
}

/** Plain BM25. */
export function lexicalSearch(index: IndexSummary, query: string, limit: number): Promise<Scored[]> {
  return matchTerms(index.collectionId, queryTerms(query, languagesOf(index)), limit);
}
