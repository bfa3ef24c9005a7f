import { AnnotationType, OPS, Util } from "pdfjs-dist/legacy/build/pdf.mjs";
import type { PDFPageProxy, TextContent, TextItem } from "pdfjs-dist/types/src/display/api";

/** A level line on the page, in the page's own coordinates. */
type Stroke = { left: number; right: number; y: number };

const THICKEST = 2;
const PAINTS: number[] = [OPS.stroke, OPS.closeStroke, OPS.fill, OPS.eoFill, OPS.fillStroke, OPS.eoFillStroke];

/** Word processors draw the line through struck-out text as a thin path of its own. */
async function drawnStrokes(page: PDFPageProxy): Promise<Stroke[]> {
  const { fnArray, argsArray } = await page.getOperatorList({ annotationMode: 0 });
  const strokes: Stroke[] = [];
  const saved: number[][] = [];
  let matrix = [1, 0, 0, 1, 0, 0];
  for (const [at, operator] of fnArray.entries()) {
    const values = argsArray[at];
    if (operator === OPS.save || operator === OPS.paintFormXObjectBegin) saved.push(matrix);
    if (operator === OPS.restore || operator === OPS.paintFormXObjectEnd) matrix = saved.pop() ?? matrix;
    else if (operator === OPS.transform) matrix = Util.transform(matrix, values);
    else if (operator === OPS.paintFormXObjectBegin && values[0]) matrix = Util.transform(matrix, values[0]);
    else if (operator === OPS.constructPath && PAINTS.includes(values[0]) && values[2]) {
      const box = [Infinity, Infinity, -Infinity, -Infinity];
      Util.axialAlignedBoundingBox(values[2], matrix, box);
      const [left = 0, bottom = 0, right = 0, top = 0] = box;
      if (top - bottom <= THICKEST && right - left > THICKEST) strokes.push({ left, right, y: (top + bottom) / 2 });
    }
  }
  return strokes;
}

/** A reviewer's tool strikes text out with an annotation, which has eight numbers for each line's corners. */
async function markedStrokes(page: PDFPageProxy): Promise<Stroke[]> {
  const marks = (await page.getAnnotations()).filter(
    ({ annotationType }) => annotationType === AnnotationType.STRIKEOUT,
  );
  return marks.flatMap(({ quadPoints: points = [] }) =>
    Array.from({ length: (points?.length ?? 0) / 8 }, (_, line) => {
      const [left, top, right, , , bottom] = points.slice(line * 8, line * 8 + 8);
      return { left, right, y: (top + bottom) / 2 };
    }),
  );
}

// Only a piece's whole width is known, so its letters' places are estimated from the usual widths, in ems.
const widthOf = (text: string) =>
  [...text].reduce(
    (sum, sign) =>
      sum +
      (/[ijlft.,;:!'|()/ Ir-]/.test(sign) ? 0.29 : /[mwMW%@]/.test(sign) ? 0.85 : /\p{Lu}/u.test(sign) ? 0.69 : 0.54),
    0,
  );

function withoutWords(item: TextItem, strokes: Stroke[], isFixed: boolean): TextItem {
  const [, slant, , size = 0, x = 0, baseline = 0] = item.transform as number[];
  const through = strokes.filter(
    ({ y, left, right }) =>
      y > baseline + size * 0.15 && y < baseline + size * 0.55 && right > x && left < x + item.width,
  );
  if (slant !== 0 || through.length === 0) return item;
  const measure = isFixed ? ({ length }: string) => length : widthOf;
  const placeOf = (index: number) => x + (item.width * measure(item.str.slice(0, index))) / measure(item.str);
  const str = item.str.replace(/\S+/g, (word, index: number) => {
    const [start, end] = [placeOf(index), placeOf(index + word.length)];
    const covered = through.reduce(
      (sum, { left, right }) => sum + Math.max(0, Math.min(right, end) - Math.max(left, start)),
      0,
    );
    // An invisible character keeps the word's place, so that the hole is not taken for the gap between two cells.
    return covered > (end - start) * 0.55 && /[\p{L}\d]/u.test(item.str) ? "\u200b" : word;
  });
  return { ...item, str };
}

/** A page's text without the words that a line runs through, and whether there were any. */
export async function withoutStruck(
  page: PDFPageProxy,
  content: TextContent,
): Promise<{ content: TextContent; isStruck: boolean }> {
  const texts = content.items.filter((item): item is TextItem => "str" in item && item.str.trim() !== "");
  if (texts.length === 0) return { content, isStruck: false };
  // Such a line starts and ends at text. A table's rule or a chart's axis runs on past it.
  const isAtText = (x: number, y: number) =>
    texts.some(
      ({ width, transform: [, , , size, left, baseline] }) =>
        y > baseline + size * 0.15 &&
        y < baseline + size * 0.55 &&
        x > left - size * 0.4 &&
        x < left + width + size * 0.4,
    );
  const all = [...(await drawnStrokes(page)).slice(0, 2000), ...(await markedStrokes(page))];
  const strokes = all.filter(({ left, right, y }) => isAtText(left, y) && isAtText(right, y));
  let isStruck = false;
  const items = content.items.map((item) => {
    if (!("str" in item)) return item;
    const kept = withoutWords(item, strokes, content.styles[item.fontName]?.fontFamily === "monospace");
    isStruck ||= kept.str !== item.str;
    return kept;
  });
  return { content: { ...content, items }, isStruck };
}
