import type { RecognisedLine, RecognisedWord } from "#lib/models/ocr/recognise";
import type { Fragment } from "../pdf/fragments";

// In line heights. Recognised words stand further apart than a PDF's glyphs, whose boxes include their bearings.
const WIDE_GAP = 2;
/** A line's height is measured from its letters, so it wavers by this much at one size of type. */
const WAVER = 0.2;
const UNSPACED = /(?<=[\u2e80-\u9fff\uff00-\uffef]) (?=[\u2e80-\u9fff\uff00-\uffef])/g;

function usualHeight(lines: RecognisedLine[]): number {
  const heights = lines.flatMap(({ height, words }) => words.map(() => height)).sort((a, b) => a - b);
  return heights[Math.floor(heights.length / 2)] || 1;
}

/** Recognised pages as a PDF would have drawn them with running text of `size`, so that one layout code reads both. */
export function scanFragments(pages: RecognisedLine[][], size: number): Fragment[][] {
  const overall = usualHeight(pages.flat());
  return pages.map((lines) => {
    // A page of running text may have been scanned at a resolution of its own.
    const own = usualHeight(lines);
    const usual = lines.length > 5 && Math.abs(own / overall - 1) > WAVER / 2 ? own : overall;
    const scale = size / usual;
    return lines.flatMap(({ y, height, words }) => {
      const runs: RecognisedWord[][] = [];
      for (const [index, word] of words.entries()) {
        const gap = word.left - (words[index - 1]?.right ?? Number.NEGATIVE_INFINITY);
        if (gap < WIDE_GAP * Math.max(height, usual)) runs.at(-1)?.push(word);
        else runs.push([word]);
      }
      return runs.map((run) => ({
        text: run
          .map(({ text }) => text)
          .join(" ")
          .replace(UNSPACED, ""),
        left: (run[0]?.left ?? 0) * scale,
        right: (run.at(-1)?.right ?? 0) * scale,
        y: y * scale,
        size: Math.abs(height / usual - 1) < WAVER ? size : height * scale,
        font: "",
        fixedWidth: false,
      }));
    });
  });
}
