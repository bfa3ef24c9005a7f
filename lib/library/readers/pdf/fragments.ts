import type { TextContent } from "pdfjs-dist/types/src/display/api";
import { power } from "../formula";

/** Text on one line with no wide gap in it. `y` is its baseline and grows down the page, however the page is turned. */
export type Fragment = {
  text: string;
  left: number;
  right: number;
  y: number;
  size: number;
  font: string;
  fixedWidth: boolean;
  /** For a cell in a row of several lines: from its first baseline to its last. */
  height?: number;
  /** For a cell that reaches down through the next rows. */
  spansRows?: boolean;
};

type Glyphs = Fragment & { direction: number };

// In ems. A wider gap parts two cells or columns; a narrower one is no space at all.
const WIDE_GAP = 0.9;
const SPACE = 0.14;
const ACCENTS: Record<string, string> = {
  "¨": "\u0308",
  "´": "\u0301",
  ˆ: "\u0302",
  "˜": "\u0303",
  ˇ: "\u030c",
  "¸": "\u0327",
};
const UNSPACED = /[\u2e80-\u9fff\uff00-\uffef]/;
// Word's bullets are letters of the Symbol and Wingdings fonts.
const FONT_BULLET = /^[\uf0a7\uf0a8\uf0b7\uf076\uf0d8\uf0fc\uf06c\uf06e]/;

/** Turns each piece of text so that it runs from left to right. Vertical Japanese becomes lines like any other. */
function glyphsOf({ items, styles }: TextContent): Glyphs[] {
  return items.flatMap((item) => {
    if (!("str" in item) || !item.str.trim()) return [];
    const [a = 1, b = 0, c = 0, d = 1, x = 0, y = 0] = item.transform as number[];
    const vertical = item.dir === "ttb";
    const angle = vertical ? Math.atan2(-d, -c) : Math.atan2(b, a);
    const left = x * Math.cos(angle) + y * Math.sin(angle);
    return {
      text: item.str.replace(FONT_BULLET, "•"),
      left,
      right: left + Math.abs(vertical ? item.height : item.width),
      y: x * Math.sin(angle) - y * Math.cos(angle),
      size: Math.hypot(c, d) || 1,
      font: item.fontName,
      fixedWidth: styles[item.fontName]?.fontFamily === "monospace" && !UNSPACED.test(item.str),
      direction: Math.round(angle * 10),
    };
  });
}

/** The value that most of the text has. */
export function commonest<Item extends { text: string }, Value>(
  items: Item[],
  read: (item: Item) => Value,
): Value | undefined {
  const totals = new Map<Value, number>();
  for (const item of items) totals.set(read(item), (totals.get(read(item)) ?? 0) + item.text.length);
  return [...totals].sort((a, b) => b[1] - a[1])[0]?.[0];
}

function joined(run: Glyphs[]): Fragment {
  const size = commonest(run, (piece) => piece.size) ?? 1;
  const y = run.find((piece) => piece.size === size)?.y ?? 0;
  const texts = run.map((piece, index) => {
    const before = run[index - 1];
    const unspaced = before && UNSPACED.test(before.text.slice(-1)) && UNSPACED.test(piece.text.charAt(0));
    const space = before && !unspaced && piece.left - before.right > SPACE * size ? " " : "";
    // A raised figure is a footnote's mark or an exponent, and must not run into the number before it.
    const raised = piece.size < size * 0.85 && piece.y < y - size * 0.2 && /^[-−]?\d+$/.test(piece.text);
    return space + (raised ? power(piece.text) : piece.text);
  });
  return {
    // Older TeX sets an accent as a character of its own, before its letter.
    text: texts
      .join("")
      .replace(/([¨´ˆ˜ˇ¸]) ?(\p{L})/gu, (_, accent: string, letter: string) =>
        (letter.replace("ı", "i") + ACCENTS[accent]).normalize("NFC"),
      )
      .trim(),
    left: Math.min(...run.map((piece) => piece.left)),
    right: Math.max(...run.map((piece) => piece.right)),
    y,
    size,
    font: new Set(run.map((piece) => piece.font)).size === 1 ? (run[0]?.font ?? "") : "",
    fixedWidth: run.every((piece) => piece.fixedWidth),
  };
}

/** A page's text in the order in which it was drawn. Text across the main direction, such as a watermark, is left out. */
export function fragmentsOf(content: TextContent): Fragment[] {
  const glyphs = glyphsOf(content);
  const direction = commonest(glyphs, (piece) => piece.direction);
  const runs: Glyphs[][] = [];
  for (const piece of glyphs.filter((one) => one.direction === direction)) {
    const run = runs.at(-1);
    const last = run?.at(-1);
    if (!run || !last) {
      runs.push([piece]);
      continue;
    }
    const size = Math.max(piece.size, last.size);
    const sameLine = Math.abs(piece.y - last.y) < size * 0.6;
    // Some programs make bold by printing twice.
    if (sameLine && piece.text === last.text && Math.abs(piece.left - last.left) < size * 0.1) continue;
    const gap = Math.max(piece.left - last.right, last.left - piece.right);
    const figures = /\d$/.test(last.text) && /^\d/.test(piece.text);
    if (sameLine && gap < (figures ? 0.5 : WIDE_GAP) * size) run.push(piece);
    else runs.push([piece]);
  }
  return runs.map(joined);
}
