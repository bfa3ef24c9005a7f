import { STORM_FILES } from "#lib/domain/article/storm-files";
import { coverage } from "#lib/domain/checking/clauses";
import { wordingKey } from "#lib/domain/review/stale";
import { plural } from "#lib/domain/text/plural";
import { stems } from "#lib/domain/text/words";
import type { StormSource } from "./storm-folder";
import type { CitingSentence } from "./storm-prose";

/** With fewer citations or sources than this, a poor fit proves nothing. */
const ENOUGH = { citations: 10, sources: 5 };
/** A number drawn by chance fits better than half of the other sources; a true one, than nearly all. */
const LEAST_FIT = 0.72;

export type Numbering = {
  /** The reference that a number in the article stands for, or null if that cannot be told. */
  referenceOf(number: number): number | null;
  warnings: string[];
};

/** The share of the other sources that have less in common with a sentence than the one that it cites. */
function fitOf(sentences: CitingSentence[], sources: Map<number, Set<string>>): number {
  const shares = sentences.flatMap(({ text, numbers }) => {
    const terms = new Set(stems(text));
    const all = [...sources.values()].map((source) => coverage(terms, source));
    return numbers.map((number) => {
      const own = coverage(terms, sources.get(number) ?? new Set());
      const [worse, notBetter] = [
        all.filter((other) => other < own).length,
        all.filter((other) => other <= own).length,
      ];
      return (worse + Math.max(0, notBetter - 1)) / 2 / Math.max(1, all.length - 1);
    });
  });
  return shares.reduce((sum, share) => sum + share, 0) / (shares.length || 1);
}

/** Each number of the polished text, with the number that the draft has in its place. */
function pairsOf(polished: CitingSentence[], draft: CitingSentence[]): [number, number][] {
  const drafted = new Map(draft.map(({ text, numbers }) => [wordingKey(text), numbers]));
  return polished.flatMap(({ text, numbers }) => {
    const earlier = drafted.get(wordingKey(text));
    return earlier?.length === numbers.length
      ? numbers.map((number, at): [number, number] => [number, earlier[at] ?? number])
      : [];
  });
}

/**
 * Polishing renumbers an article's citations, but the reference list may have been saved before that. Where the
 * draft shows what each number was, and its numbers fit the sources better, they are used.
 */
export function numberingOf(
  article: CitingSentence[],
  draft: CitingSentence[],
  references: Map<number, StormSource>,
): Numbering {
  const sources = new Map(
    [...references].map(([number, { snippets }]) => [number, new Set(stems(snippets.join("\n")))]),
  );
  const pairs = pairsOf(article, draft);
  const moved = pairs.filter(([now, was]) => now !== was).length;
  const cited = article.flatMap(({ numbers }) => numbers);
  const warnings: string[] = [];
  let meant = (number: number): number | null => number;

  if (moved > 0 && fitOf(draft, sources) > fitOf(article, sources)) {
    const votes = Map.groupBy(pairs, ([now]) => now);
    meant = (number) => {
      const tally = [...Map.groupBy(votes.get(number) ?? [], ([, was]) => was)];
      return tally.sort(([, one], [, other]) => other.length - one.length)[0]?.[0] ?? null;
    };
    warnings.push(
      `The article's citation numbering is broken: ${moved} of the ${pairs.length} citations that can be compared with the draft no longer match ${STORM_FILES.references}, which has the draft's numbers. They were mended from the draft here, but in ${STORM_FILES.polished} they lead to the wrong sources.`,
    );
  } else if (
    cited.length >= ENOUGH.citations &&
    sources.size >= ENOUGH.sources &&
    fitOf(article, sources) < LEAST_FIT
  ) {
    warnings.push(
      `The article's citation numbering seems broken: its sentences fit the sources that they cite little better than any others, and no draft shows what the numbers were. Expect many to read “unsupported”.`,
    );
  }

  const referenceOf = (number: number) => (references.has(meant(number) ?? Number.NaN) ? meant(number) : null);
  const lost = [...new Set(cited)].filter((number) => referenceOf(number) === null).sort((one, other) => one - other);
  if (lost.length) {
    const list = lost
      .slice(0, 10)
      .map((number) => `[${number}]`)
      .join(", ");
    warnings.push(
      `No source could be found for ${plural(lost.length, "citation number")} (${list}). Those citations were left out.`,
    );
  }
  return { referenceOf, warnings };
}
