import type { Block } from "../../block";
import { commonest, type Fragment } from "./fragments";
import { withoutFurniture } from "./furniture";
import { isJustified, lineJoiner } from "./hyphens";
import { type Line, linesOf } from "./lines";
import { pdfBlocks } from "./paragraphs";

const RUBY = /^[\u3040-\u30ff\s]+$/;

/** The size of the running text. */
export const bodySize = (pages: Fragment[][]): number =>
  commonest(pages.flat(), (fragment) => Math.round(fragment.size * 10) / 10) ?? 10;

/** The usual distance between the lines of a paragraph, in ems. */
function leadingOf(lines: Line[], size: number): number {
  const wrapped = lines.flatMap((line, index) => {
    const gap = ((lines[index + 1]?.y ?? 0) - line.y) / size;
    const full = line.right > line.margin - size * 6 && !/[.:。]$/.test(line.text) && line.parts.length === 1;
    return full && gap > 0.8 && gap < 2.6 ? [{ text: line.text, gap: Math.round(gap * 20) / 20 }] : [];
  });
  return commonest(wrapped, ({ gap }) => gap) ?? 1.25;
}

/** Blocks in reading order, from the text on each page, whether it was typed or recognised. */
export function layOut(drawn: Fragment[][]): Block[] {
  const fragments = drawn.flat();
  const size = bodySize(drawn);
  const kept = withoutFurniture(drawn, size);
  const join = lineJoiner(
    kept.flat().map(({ text }) => text),
    isJustified(kept.flat()),
  );
  const pages = kept.map((page) =>
    linesOf(
      page.filter((fragment) => fragment.size > size * 0.6 || !RUBY.test(fragment.text)),
      join,
    ),
  );
  const lines = pages.flat();
  return pdfBlocks(pages, {
    size,
    font:
      commonest(
        fragments.filter(({ font }) => font),
        ({ font }) => font,
      ) ?? "",
    fixedWidth: commonest(fragments, ({ fixedWidth }) => fixedWidth) ?? false,
    leading: leadingOf(lines, size),
    join,
  });
}
