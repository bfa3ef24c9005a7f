const UNSPACED = /[\u3040-\u30ff\u3400-\u9fff]/g;
const THAI = /[\u0e00-\u0e7f]/g;

/** Length as a reader feels it: two Chinese or Japanese characters, or five Thai ones, count as a word. */
export function wordCount(text: string): number {
  const spaced = text.replace(UNSPACED, " ").replace(THAI, " ").split(/\s+/).filter(Boolean).length;
  return spaced + (text.match(UNSPACED)?.length ?? 0) / 2 + (text.match(THAI)?.length ?? 0) / 5;
}
