import type { Passage } from "#lib/domain/library/document";
import { stems } from "#lib/domain/text/words";

/** Each candidate is embedded before it is ranked, and a long page has hundreds of passages. */
const CANDIDATES = { inAll: 24, perPage: 8 };

/** The passages that share the rarest words with a query. The expert's own ranking and floor come after this. */
export function candidatePassages(pages: Passage[][], queries: string[]): Passage[] {
  const worded = pages.map((passages) =>
    passages.map((passage) => ({
      passage,
      words: new Set(stems([passage.document.title, ...passage.headings, passage.text].join("\n"))),
    })),
  );
  const all = worded.flat();
  const weighted = queries.flatMap((query) =>
    [...new Set(stems(query))].map((word) => {
      const holders = all.filter(({ words }) => words.has(word)).length;
      return { word, weight: Math.log(1 + all.length / (holders + 0.5)) };
    }),
  );
  const scoreOf = (words: Set<string>) =>
    weighted.reduce((sum, { word, weight }) => sum + (words.has(word) ? weight : 0), 0);
  const best = <Scored extends { score: number }>(scored: Scored[], most: number) =>
    scored.sort((a, b) => b.score - a.score).slice(0, most);

  const scored = worded.map((page) => page.map(({ passage, words }) => ({ passage, score: scoreOf(words) })));
  const shortlist = scored.flatMap((page) => best(page, CANDIDATES.perPage));
  return best(shortlist, CANDIDATES.inAll).map(({ passage }) => passage);
}
