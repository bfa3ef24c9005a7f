import sharp, { type Sharp } from "sharp";
import type { PagePicture } from "#lib/domain/library/document";
import { LIBRARY_LIMITS } from "#lib/domain/library/library";
import { Problem } from "#lib/domain/problem";
import { plural } from "#lib/domain/text/plural";
import { ocrLanguages } from "#lib/models/ocr/languages";
import { type RecognisedLine, recognise } from "#lib/models/ocr/recognise";
import { inFlight } from "#lib/processes/in-flight";

/** The long side of A4 at 300 dpi, which Tesseract reads best. */
export const SCAN_PIXELS = 3500;
const SMALL_PIXELS = 1500;
const PICTURE_WIDTH = 1400;
// Tesseract's confidence, from 0 to 100. Clean print has over 90; noise, handwriting and another script under 50.
const READABLE = 65;
const DOUBTFUL_FIGURE = 70;

/** A page's recognised text, with the picture that it came from. `picture` is null if nothing could be read. */
export type Scan = { page: number; lines: RecognisedLine[]; picture: Uint8Array | null; illegible: boolean };

const wordsOf = (lines: RecognisedLine[]) => lines.flatMap(({ words }) => words);
export const lengthOf = (lines: RecognisedLine[]): number =>
  wordsOf(lines).reduce((sum, { text }) => sum + text.length, 0);

function confidenceOf(lines: RecognisedLine[]): number {
  return (
    wordsOf(lines).reduce((sum, { text, confidence }) => sum + text.length * confidence, 0) / (lengthOf(lines) || 1)
  );
}

/** Logos, stamps and specks come out as lines of nonsense. */
const isLegible = (line: RecognisedLine) =>
  confidenceOf([line]) > 40 && line.words.some(({ text }) => /[\p{L}\p{N}]/u.test(text));

/** A page that went through the scanner sideways or upside down gives words without confidence, and is turned. */
async function readUpright(png: Buffer): Promise<{ upright: Buffer; lines: RecognisedLine[]; illegible: boolean }> {
  let hasWords = false;
  for (const angle of [0, 90, 180, 270]) {
    const upright = angle ? await sharp(png).rotate(angle).png({ compressionLevel: 1 }).toBuffer() : png;
    const lines = await recognise(upright, ocrLanguages());
    // Tesseract reads a column of sideways text by itself, but gives its words no places along the line.
    const runsAcross = lines.filter(
      ({ words, height }) => (words.at(-1)?.right ?? 0) - (words[0]?.left ?? 0) > height * 2,
    );
    if (confidenceOf(lines) >= READABLE && lengthOf(runsAcross) >= lengthOf(lines) / 2)
      return { upright, lines: lines.filter(isLegible), illegible: false };
    hasWords ||= wordsOf(lines).length >= 5;
    if (!hasWords) break;
  }
  return { upright: png, lines: [], illegible: hasWords };
}

/** The back of a sheet, of which a scanner gives as many as there are fronts. */
async function isBlank(image: Sharp): Promise<boolean> {
  const greys = await image
    .clone()
    .flatten({ background: "white" })
    .resize(600, 600, { fit: "fill" })
    .greyscale()
    .raw()
    .toBuffer();
  const [first = 0] = greys;
  return greys.every((grey) => Math.abs(grey - first) < 12);
}

async function scanPage(image: Sharp, page: number): Promise<Scan> {
  if (await isBlank(image)) return { page, lines: [], illegible: false, picture: null };
  const { width, height } = await image.metadata();
  const longest = Math.max(width, height);
  // The letters of a screenshot or a fax are too small for Tesseract as they are.
  const side = longest < SMALL_PIXELS ? longest * 2 : Math.min(longest, SCAN_PIXELS * 1.5);
  const png = await image
    .autoOrient()
    .flatten({ background: "white" })
    .resize(side, side, { fit: "inside" })
    .png({ compressionLevel: 1 })
    .toBuffer();
  const { upright, lines, illegible } = await readUpright(png);
  const shown = sharp(upright)
    .resize(PICTURE_WIDTH, null, { withoutEnlargement: true })
    .webp({ quality: 55, effort: 2 });
  return { page, lines, illegible, picture: lines.length ? await shown.toBuffer() : null };
}

/** One page at a time, or several where compute nodes share them. */
export async function scanPages(
  numbers: number[],
  imageOf: (page: number) => Sharp | Promise<Sharp>,
  onProgress?: (note: string) => void,
): Promise<Scan[]> {
  const scans: Scan[] = [];
  const report = () =>
    scans.length < numbers.length && onProgress?.(`recognising text, page ${scans.length + 1} of ${numbers.length}`);
  report();
  for await (const scan of inFlight(numbers, async (page) => scanPage(await imageOf(page), page), 1)) {
    scans.push(scan);
    report();
  }
  return scans;
}

export function checkScanCount(pages: number): void {
  if (pages <= LIBRARY_LIMITS.scannedPages) return;
  const cause = `It has ${plural(pages, "scanned page")}, and the limit is ${LIBRARY_LIMITS.scannedPages}.`;
  throw new Problem("too-large", `${cause} Split it.`);
}

export const picturesOf = (scans: Scan[]): PagePicture[] =>
  scans.flatMap(({ page, picture }) => (picture ? { page, picture } : []));

export const someOf = (items: (string | number)[]): string =>
  `${items.slice(0, 8).join(", ")}${items.length > 8 ? ", …" : ""}`;

const namePages = (pages: number[]): string => `${pages.length > 1 ? "pages" : "page"} ${someOf(pages)}`;

export function scanWarnings(scans: Scan[]): string[] {
  const pages = (wanted: Scan[]) => namePages(wanted.map(({ page }) => page));
  const [read, illegible] = [scans.filter(({ picture }) => picture), scans.filter((scan) => scan.illegible)];
  const doubtful = read.flatMap(({ page, lines }) =>
    wordsOf(lines)
      .filter(({ text, confidence }) => /\d/.test(text) && confidence < DOUBTFUL_FIGURE)
      .map(({ text }) => `“${text}” on page ${page}`),
  );
  const languages = `STORMDESK_OCR_LANGUAGES (${ocrLanguages().join(", ")})`;
  return [
    read.length > 0 && `The text of ${pages(read)} was recognised from a picture, and may be misread.`,
    doubtful.length > 0 && `These figures were hard to read: ${someOf(doubtful)}.`,
    illegible.length > 0 &&
      `No text could be recognised on ${pages(illegible)}: it may be blurred, handwritten, or in a language not in ${languages}.`,
  ].filter((warning) => warning !== false);
}
