import type { RichText } from "#lib/domain/text/rich-text";
import { wordCount } from "#lib/domain/text/word-count";

/** Words that work as a heading without being one. They are known by their form, so in any language. */
export type Label = {
  /** Without its closing punctuation. */
  text: string;
  /** Where the rest of its paragraph begins. */
  end: number;
  ownLine: boolean;
  mark: "strong" | "emphasis" | "none";
  /** What sets it off: a colon or dash, a full stop, a comma, or only the end of its line. */
  close: "colon" | "stop" | "comma" | "none";
};

/** Past these many words it is a stressed statement, and not a name for what follows. */
const LONGEST = {
  marked: { colon: 16, stop: 12, comma: 25, none: 12 },
  ownLineWithStop: 4,
  plain: { colon: 6, stop: 0, comma: 0, none: 4 },
};
const CLOSE = /^\s*(?:([:：]|[–—-](?=\s))|([.。?？])|([,，]))\s*/;
const CLOSING = /\s*[:：.。?？,，–—]$/;

function labelEndingAt(text: string, at: number, mark: Label["mark"]): Label | null {
  const words = text.slice(0, at).replace(CLOSING, "");
  const closer = CLOSE.exec(text.slice(words.length, words.length + 8));
  const end = words.length + (closer?.[0].length ?? 0);
  const ownLine = end === text.length;
  const close = !closer ? "none" : closer[1] ? "colon" : closer[2] ? "stop" : "comma";
  // "Last updated: 3 May" is a field with its value, and a stressed first word is only that.
  if (/[:：]/.test(words) || !/\p{L}/u.test(words) || close === (ownLine ? "comma" : "none")) return null;
  const longest = LONGEST[mark === "none" ? "plain" : "marked"][close];
  const most = ownLine && close === "stop" ? Math.min(longest, LONGEST.ownLineWithStop) : longest;
  return wordCount(words) <= most ? { text: words, end, ownLine, mark, close } : null;
}

/** The label that a paragraph or list item is, or opens with. */
export function labelOf({ text, spans }: RichText): Label | null {
  const marked = spans.find(({ kind, start }) => start === 0 && (kind === "strong" || kind === "emphasis"));
  if (marked) return marked.end > 300 ? null : labelEndingAt(text, marked.end, marked.kind as Label["mark"]);
  const words = /^[^:：.!?。！？,，;；]{2,60}(?=:\s|:$|：|$)/.exec(text)?.[0];
  if (!words || spans.some(({ kind, start }) => (kind === "link" || kind === "code") && start < words.length))
    return null;
  const label = labelEndingAt(text, words.length, "none");
  // With nothing to set it off, a line with a figure is more often a date, an address or a caption.
  return label?.close === "none" && /\p{Nd}|[^\p{L})）]$/u.test(words) ? null : label;
}
