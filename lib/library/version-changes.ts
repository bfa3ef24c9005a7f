import { diffArrays, diffWordsWithSpace } from "diff";
import type { PassageContent } from "#lib/domain/library/document";
import type { TextChange } from "#lib/domain/library/library";

// Comparing two unrelated texts takes quadratic time, and this runs in the server.
const MILLISECONDS = 300;

type Line = { place: string; text: string };

function linesOf(passages: PassageContent[]): Line[] {
  return passages.flatMap(({ headings, text }) =>
    text.split("\n").flatMap((line) => (line.trim() ? { place: headings.join(" › "), text: line } : [])),
  );
}

/** The lines that differ, word by word. Null if the versions have too little in common to compare. */
export function changesBetween(before: PassageContent[], after: PassageContent[]): TextChange[] | null {
  const comparator = (a: Line, b: Line) => a.text === b.text;
  const runs = diffArrays(linesOf(before), linesOf(after), { comparator, timeout: MILLISECONDS });
  if (!runs) return null;
  const deadline = Date.now() + MILLISECONDS;
  const plainText = (lines: Line[] = []) => lines.map(({ text }) => text).join("\n");
  return runs.flatMap((run, index) => {
    const next = runs[index + 1];
    if (!(run.removed || (run.added && !runs[index - 1]?.removed))) return [];
    const [old, now] = run.removed
      ? [plainText(run.value), plainText(next?.added ? next.value : [])]
      : ["", plainText(run.value)];
    const whole = [
      { value: old, added: false, removed: true },
      { value: now, added: true, removed: false },
    ];
    const words = diffWordsWithSpace(old, now, { timeout: Math.max(deadline - Date.now(), 1) }) ?? whole;
    const parts = words.filter(({ value }) => value).map(({ value, added, removed }) => ({ value, added, removed }));
    return { place: run.value[0]?.place ?? "", parts };
  });
}
