export type Range = { start: number; end: number };

const segmenter = new Intl.Segmenter("en", { granularity: "sentence" });

// Abbreviations that are seldom a sentence's last word, and initials such as "J." or "U.S.".
const ABBREVIATION =
  /(?:^|[\s(["“„])(?:(?:\p{L}\.\s?)+\p{L}|\p{Lu}|Mr|Mrs|Ms|Dr|Prof|St|Jr|Sr|vs|cf|approx|incl|Fig|bzw|bspw|ca|ggf|vgl|inkl|sog|Nr|Abs|Sra|Mme)\.$/u;
const BEFORE_A_NUMBER = /\b(?:No|no|Art|Sec|Vol|pp?|Jan|Feb|Mar|Apr|Aug|Sept?|Oct|Nov|Dec)\.$/;
// After "in the U.S." or "plan B.", these begin a new sentence and never continue a name.
const OPENER = /^(?:The|This|That|These|It|If|We|You|Your|Our|They|There|An?|When|After|However|But|In|For)\b(?!\.)/;
const NEVER_LAST = /\b(?:e\.\s?g|i\.\s?e|z\.\s?B|d\.\s?h|vs|cf)\.$/i;
const GERMAN_DATE = /^(?:Januar|Februar|März|April|Mai|Juni|Juli|August|September|Oktober|November|Dezember)\b/;
const FULL_WIDTH_END = /[。！？][」』）”]*$/;

function continues(before: string, gap: string, after: string): boolean {
  if (FULL_WIDTH_END.test(before)) return false;
  // "example.com/?q=1" and "v1.Pod" have no space after their stop.
  if (gap === "") return true;
  if (NEVER_LAST.test(before)) return true;
  // The first half of "z. B." or "u. U.".
  if (/(?:^|[\s(])\p{Ll}\.$/u.test(before) && /^\p{L}\./u.test(after)) return true;
  if (ABBREVIATION.test(before)) return !OPENER.test(after);
  if (BEFORE_A_NUMBER.test(before)) return /^\d/.test(after);
  if (/(?:^|\b(?:am|vom|zum|ab|dem|den|der)\s)\d{1,2}\.$/i.test(before) && GERMAN_DATE.test(after)) return true;
  return /[?!]["”’)]+$/.test(before) && /^\p{Ll}/u.test(after);
}

/** The sentences of one paragraph, without the space between them. No break falls inside a range of `keepWhole`. */
export function splitSentences(text: string, keepWhole: Range[] = []): Range[] {
  // Masked with capitals, so that code which starts a sentence in lower case still starts one.
  const letters = text.replace(/[\r\n\u0085\u2028\u2029]/g, " ").split("");
  for (const { start, end } of keepWhole) letters.fill("X", start, end);
  const masked = letters.join("");

  const sentences: Range[] = [];
  for (const { segment, index } of segmenter.segment(masked)) {
    const start = index + segment.length - segment.trimStart().length;
    const end = index + segment.trimEnd().length;
    if (end <= start) continue;
    const last = sentences.at(-1);
    if (!last) sentences.push({ start, end });
    else {
      const before = masked.slice(Math.max(last.start, last.end - 24), last.end);
      // The segmenter leaves an opening bracket or quote with the sentence before it.
      const opener = /(?<=[。！？])[[(（「“]+$/.exec(before)?.[0].length ?? 0;
      if (!opener && continues(before, masked.slice(last.end, start), masked.slice(start, start + 24))) last.end = end;
      else {
        last.end -= opener;
        sentences.push({ start: start - opener, end });
      }
    }
  }
  return sentences;
}
