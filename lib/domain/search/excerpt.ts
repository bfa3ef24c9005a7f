import { stems } from "#lib/domain/text/words";

const LENGTH = 320;
const LEAD = 60;
const segmenter = new Intl.Segmenter("und", { granularity: "word" });

export type ExcerptPart = { start: number; text: string; marked: boolean };

/** The stretch of a text that holds the most of a query's words, in parts, with those words marked. */
export function excerpt(text: string, query: string, language: string | null): ExcerptPart[] {
  const wanted = new Set(stems(query, language ?? "en"));
  const parts = Array.from(segmenter.segment(text), ({ segment, index, isWordLike }) => ({
    start: index,
    text: segment,
    marked: Boolean(isWordLike) && stems(segment, language ?? "en").some((stem) => wanted.has(stem)),
  }));
  const marks = parts.filter(({ marked }) => marked);
  const worth = (from: number) =>
    new Set(marks.filter(({ start }) => start >= from && start < from + LENGTH).map((mark) => mark.text.toLowerCase()))
      .size;
  const from = marks
    .map(({ start }) => Math.min(start - LEAD, text.length - LENGTH))
    .reduce((best, start) => (start > 0 && worth(start) > worth(best) ? start : best), 0);
  const shown = parts.filter(({ start }) => start >= from && start < from + LENGTH);
  const gap = (start: number) => [{ start, text: "…", marked: false }];
  return [...(from > 0 ? gap(-1) : []), ...shown, ...(shown.at(-1) === parts.at(-1) ? [] : gap(text.length))];
}
