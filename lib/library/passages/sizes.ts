import { type Range, splitSentences } from "#lib/domain/text/sentences";
import { wordCount } from "#lib/domain/text/word-count";
import type { Block } from "../block";

/** In characters. A row or a code block is of use only whole, so it may be longer than a sentence. */
const LONGEST = { sentence: 1500, rowOrCode: 6000, heading: 500 };
const LONGEST_WORD = 12;

/** A length in words, in which text without spaces, such as minified code, counts too. */
export const weightOf = (text: string): number => Math.max(wordCount(text), text.length / LONGEST_WORD);

export const wordsIn = (blocks: Block[]): number => blocks.reduce((sum, block) => sum + weightOf(block.text), 0);

/** For a heading, label or column name, which every passage below it repeats. */
export const clipped = (text: string): string => text.slice(0, LONGEST.heading).toWellFormed();

/** Cuts what is too long at the first of `seams` that it has, and failing that anywhere but inside a character. */
function bounded(text: string, { start, end }: Range, longest: number, seams: string[]): Range[] {
  const ranges: Range[] = [];
  while (end - start > longest) {
    const window = text.slice(start, start + longest);
    const seam = seams.find((one) => window.lastIndexOf(one) > 0) ?? "";
    const length = seam ? window.lastIndexOf(seam) : longest - (/[\ud800-\udbff]$/.test(window) ? 1 : 0);
    ranges.push({ start, end: start + length });
    start += length + seam.length;
  }
  return [...ranges, { start, end }].filter((range) => /\S/.test(text.slice(range.start, range.end)));
}

/** A block's units: its sentences, or all of a row or code block. None is longer than its limit. */
export function rangesOf({ kind, text, spans }: Block): Range[] {
  if (kind === "row" || kind === "code")
    return bounded(text, { start: 0, end: text.length }, LONGEST.rowOrCode, ["\n", " "]);
  const code = spans.filter((span) => span.kind === "code");
  return splitSentences(text, code).flatMap((range) => bounded(text, range, LONGEST.sentence, [" "]));
}
