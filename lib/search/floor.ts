import { countTerm, type IndexSummary } from "#db/search-lookup";
import type { Passage } from "#lib/domain/document";
import { indexTerms, queryTerms } from "#lib/domain/search-terms";
import type { Closeness } from "./dense";
import { textOf } from "./search";

/** What speaks for a passage being about a query. */
export type Signs = {
  /** The share of the query's terms that it holds, the rarer ones counting for more. */
  coverage: number;
  closeness: Closeness | null;
};

/** Returns a function that gives a passage's coverage of the query. */
export async function coverageOf(indexes: IndexSummary[], query: string, passages: Passage[]): Promise<number[]> {
  const size = indexes.reduce((sum, index) => sum + index.size, 0);
  const weights = new Map<string, number>();
  const coverages: number[] = [];
  for (const passage of passages) {
    const language = passage.document.language ?? "en";
    const held = new Set(indexTerms(textOf(passage), language));
    let [covered, total] = [0, 0];
    for (const term of queryTerms(query, [language])) {
      let weight = weights.get(term);
      if (weight === undefined) {
        const counts = await Promise.all(indexes.map(({ collectionId }) => countTerm(collectionId, term)));
        weight = Math.log(1 + (size + 1) / (1 + counts.reduce((sum, count) => sum + count, 0)));
        weights.set(term, weight);
      }
      total += weight;
      if (held.has(term)) covered += weight;
    }
    coverages.push(total && covered / total);
  }
  return coverages;
}

/** How far a passage is above the relevance floor; below it, negative. */
export function margin({ coverage, closeness }: Signs): number {
  return closeness ? closeness.value + 0.5 * coverage - 0.55 : coverage - 0.4;
}
