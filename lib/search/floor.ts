import { searchText } from "#db/search/search-index";
import { countTerm, type IndexSummary } from "#db/search/search-lookup";
import type { Passage } from "#lib/domain/library/document";
import { indexTerms, queryPhrases } from "#lib/domain/search/search-terms";
import type { Closeness } from "./dense";

/** The least coverage of a passage that has no vector. Calibrated, like each encoder's floor, with bench/floor.ts. */
const WORDS_FLOOR = 0.4;

/** What speaks for a passage being about a query. */
export type Signs = {
  /** The share of the query's terms that it holds, the rarer ones counting for more. */
  coverage: number;
  closeness: Closeness | null;
};

/** The index's terms for a passage and for each of its units, under its title and headings, with spaces around. */
function spansOf(passage: Passage): { whole: string; units: string[] } {
  const { document, headings, text, units } = passage;
  const spelt = (part: string) => ` ${indexTerms(part, document.language).join(" ")} `;
  const heading = spelt(searchText(document.title, headings, ""));
  const parts = units.map(({ start, end }) => spelt(text.slice(start, end)));
  return { whole: heading + parts.join(""), units: parts.map((part) => heading + part) };
}

const spans = new WeakMap<Passage, ReturnType<typeof spansOf>>();

/** Each passage's coverage of the query. Words that meet in one sentence count double, since scattered ones are often chance. */
export async function coverageOf(indexes: IndexSummary[], query: string, passages: Passage[]): Promise<number[]> {
  const size = indexes.reduce((sum, index) => sum + index.size, 0);
  const weigh = async (phrase: string) => {
    const counts = await Promise.all(indexes.map(({ collectionId }) => countTerm(collectionId, phrase)));
    return {
      phrase: ` ${phrase} `,
      weight: Math.log(1 + (size + 1) / (1 + counts.reduce((sum, count) => sum + count, 0))),
    };
  };
  const wanted = new Map<string | null, { phrase: string; weight: number }[]>();
  for (const language of new Set(passages.map(({ document }) => document.language))) {
    wanted.set(language, await Promise.all(queryPhrases(query, language ?? "en").map(weigh)));
  }
  return passages.map((passage) => {
    const phrases = wanted.get(passage.document.language) ?? [];
    const total = phrases.reduce((sum, { weight }) => sum + weight, 0) || 1;
    const share = (terms: string) =>
      phrases.reduce((sum, { phrase, weight }) => sum + (terms.includes(phrase) ? weight : 0), 0) / total;
    const { whole, units } = spans.get(passage) ?? spansOf(passage);
    spans.set(passage, { whole, units });
    return (share(whole) + Math.max(0, ...units.map(share))) / 2;
  });
}

/** How far a passage is above the relevance floor; below it, negative. */
export function margin({ coverage, closeness }: Signs): number {
  if (!closeness) return coverage - WORDS_FLOOR;
  const { alone, together } = closeness.encoder.floor;
  return Math.max(closeness.value - alone, closeness.value + coverage - together);
}
