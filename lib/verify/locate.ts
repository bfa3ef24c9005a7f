const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|[[\p{L}\p{N}]--[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]]+/gv;
const ADDRESS_OR_TAG = /\]\([^()\s]*\)|<\/?[a-z]+\d?(?: [^<>]*)?>/g;
/** Other markup may put this many words between two that a reader sees side by side. */
const LONGEST_GAP = 40;
/** Text that is not in the file, as from an include, must not be looked for through all of it. */
const FARTHEST = 3000;

const wordsOf = (text: string) =>
  [...text.matchAll(WORD)].map(({ 0: word, index }) => ({ word: word.toLowerCase(), index }));

/**
 * Makes a function that finds where some text, as a reader sees it, starts in the file that it was read from, whatever
 * the markup. Texts are asked for in reading order. One that is not there gives null.
 */
export function locator(source: string): (text: string) => number | null {
  const words = wordsOf(source.replace(ADDRESS_OR_TAG, (markup) => " ".repeat(markup.length)));
  let cursor = 0;

  /** Follows the wanted words from a start, and counts those of the source that it had to pass over. */
  function follow(wanted: string[], start: number): { end: number; missed: number; passed: number } {
    let [end, missed, passed] = [start + 1, 0, 0];
    for (const word of wanted.slice(1)) {
      const gap = words.slice(end, end + LONGEST_GAP).findIndex((next) => next.word === word);
      if (gap < 0) missed++;
      else [end, passed] = [end + gap + 1, passed + gap];
    }
    return { end, missed, passed };
  }

  return (text) => {
    const wanted = wordsOf(text).map(({ word }) => word);
    let best: { start: number; end: number; passed: number } | null = null;
    for (let start = cursor; start < (best?.end ?? Math.min(words.length, cursor + FARTHEST)); start++) {
      if (words[start]?.word !== wanted[0]) continue;
      const { end, missed, passed } = follow(wanted, start);
      if (missed <= wanted.length / 4 && passed < (best?.passed ?? Infinity)) best = { start, end, passed };
      if (best?.passed === 0) break;
    }
    if (!best) return null;
    cursor = best.end;
    return words[best.start]?.index ?? null;
  };
}
