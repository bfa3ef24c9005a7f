import { coverage, sentencesOf, termsOf } from "#lib/domain/checking/clauses";

const segmenter = new Intl.Segmenter("und", { granularity: "word" });

/** The sentence of the evidence that a claim is closest to. */
export function closestSentence(claim: string, evidence: string): string {
  const said = termsOf(claim);
  const fit = (sentence: string) => coverage(said, termsOf(sentence));
  return sentencesOf(evidence).reduce((best, sentence) => (fit(sentence) > fit(best) ? sentence : best));
}

/** The stretches of a text whose content words the other text lacks, the longest first. */
export function phrasesLacking(text: string, other: string, most = 2): string[] {
  const known = termsOf(other);
  const ranges: { start: number; end: number; words: number }[] = [];
  let open = false;
  for (const { segment, index, isWordLike } of segmenter.segment(text)) {
    const terms = isWordLike ? termsOf(segment) : new Set<string>();
    const last = ranges.at(-1);
    if (terms.size === 0) open &&= !/[,;:|.，。；]/.test(segment);
    else if (terms.isSubsetOf(known)) open = false;
    else if (open && last) Object.assign(last, { end: index + segment.length, words: last.words + 1 });
    else open = ranges.push({ start: index, end: index + segment.length, words: 1 }) > 0;
  }
  return ranges
    .sort((one, two) => two.words - one.words)
    .slice(0, most)
    .sort((one, two) => one.start - two.start)
    .map(({ start, end }) => text.slice(start, end));
}
