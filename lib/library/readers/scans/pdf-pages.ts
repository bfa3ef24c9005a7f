import type { PDFDocumentProxy, PDFPageProxy } from "pdfjs-dist";
import { OPS } from "pdfjs-dist/legacy/build/pdf.mjs";
import sharp, { type Sharp } from "sharp";
import type { Fragment } from "../pdf/fragments";
import { checkScanCount, lengthOf, SCAN_PIXELS, type Scan, scanPages } from "./scan";

/** A scanner or an archive may stamp a name, a date or a number on each picture. */
const STAMP_CHARACTERS = 200;
/** Of the page. A logo or a signature covers far less. */
const LARGE_SHARE = 0.25;
const MANY_SHAPES = 200;
const PAINTS = [OPS.paintImageXObject, OPS.paintImageMaskXObject, OPS.paintInlineImageXObject];

const textOf = (page: Fragment[]) => page.map(({ text }) => text).join("");

/** Its fonts do not say which letters they show. */
export function isGarbled(page: Fragment[]): boolean {
  const text = textOf(page);
  return (text.match(/[\p{Co}\p{Cc}\ufffd]/gu)?.length ?? 0) > text.length * 0.3;
}

/** Whether pictures cover much of it. A picture is painted into the unit square, so its area is the transform's. */
async function looksScanned(page: PDFPageProxy, hasText: boolean): Promise<boolean> {
  const { fnArray, argsArray } = await page.getOperatorList();
  const areaOf = (matrix?: number[] | null) => {
    const [a = 1, b = 0, c = 0, d = 1] = matrix ?? [];
    return Math.abs(a * d - b * c);
  };
  const saved: number[] = [];
  let [area, covered, shapes] = [1, 0, 0];
  fnArray.forEach((operator, at) => {
    if (operator === OPS.save || operator === OPS.paintFormXObjectBegin) saved.push(area);
    if (operator === OPS.restore || operator === OPS.paintFormXObjectEnd) area = saved.pop() ?? 1;
    else if (operator === OPS.transform) area *= areaOf(argsArray[at]);
    else if (operator === OPS.paintFormXObjectBegin) area *= areaOf(argsArray[at][0]);
    else if (PAINTS.includes(operator)) covered += area;
    else if (operator === OPS.constructPath) shapes++;
  });
  const { width, height } = page.getViewport({ scale: 1 });
  // Some printer drivers draw each letter as a shape.
  return hasText ? covered > width * height * LARGE_SHARE : covered > 0 || shapes > MANY_SHAPES;
}

/** The numbers of the pages whose text has to be recognised. */
export async function scannedPages(pdf: PDFDocumentProxy, drawn: Fragment[][]): Promise<number[]> {
  const numbers: number[] = [];
  for (const [index, fragments] of drawn.entries()) {
    if (isGarbled(fragments)) numbers.push(index + 1);
    else if (textOf(fragments).length < STAMP_CHARACTERS) {
      const page = await pdf.getPage(index + 1);
      if (await looksScanned(page, fragments.length > 0)) numbers.push(index + 1);
      page.cleanup();
    }
    if (numbers.length) checkScanCount(numbers.length);
  }
  return numbers;
}

type CanvasFactory = {
  create(width: number, height: number): { canvas: HTMLCanvasElement; context: CanvasRenderingContext2D };
};

/** `pixels` is the length of its longer side. */
export async function renderPage(pdf: PDFDocumentProxy, number: number, pixels: number): Promise<Sharp> {
  const page = await pdf.getPage(number);
  const whole = page.getViewport({ scale: 1 });
  const viewport = page.getViewport({ scale: pixels / Math.max(whole.width, whole.height) });
  const [width, height] = [Math.ceil(viewport.width), Math.ceil(viewport.height)];
  const { canvas, context } = (pdf.canvasFactory as CanvasFactory).create(width, height);
  await page.render({ canvas, viewport }).promise;
  page.cleanup();
  return sharp(context.getImageData(0, 0, width, height).data, { raw: { width, height, channels: 4 } });
}

/** A page keeps its own text unless its picture says much more, as that of a title on a photograph does not. */
export async function scanPdfPages(
  pdf: PDFDocumentProxy,
  drawn: Fragment[][],
  numbers: number[],
  onProgress?: (note: string) => void,
): Promise<Scan[]> {
  const scans = await scanPages(numbers, (number) => renderPage(pdf, number, SCAN_PIXELS), onProgress);
  return scans.filter(({ page, illegible, lines }) => {
    const own = drawn[page - 1] ?? [];
    return illegible || isGarbled(own) || lengthOf(lines) > textOf(own).length * 1.5;
  });
}
