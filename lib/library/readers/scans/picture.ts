import sharp from "sharp";
import { LIBRARY_LIMITS, NO_TEXT } from "#lib/domain/library/library";
import { Problem } from "#lib/domain/problem";
import type { Reading, SourceFile } from "../../block";
import { layOut } from "../pdf/layout";
import { checkScanCount, picturesOf, scanPages, scanWarnings } from "./scan";
import { scanFragments } from "./scan-fragments";

const FORMATS = ["png", "jpeg", "webp", "tiff"];

/** A photographed or scanned page. A TIFF may hold many. */
export async function readPicture({ bytes, onProgress, skipScans }: SourceFile): Promise<Reading[]> {
  if (skipScans) throw new Problem("unreadable", "It is a picture. Add it to the library to have its text recognised.");
  const found = await sharp(bytes, { limitInputPixels: false })
    .metadata()
    .catch(() => null);
  if (!found || !FORMATS.includes(found.format))
    throw new Problem("unreadable", "It is damaged, or not a picture. Save it as a PNG or JPEG, and add that.");
  const { megapixels } = LIBRARY_LIMITS;
  if (found.width * found.height > megapixels * 1e6)
    throw new Problem("too-large", `It has over ${megapixels} megapixels. Save it at 300 dots an inch.`);
  const pages = found.format === "tiff" ? (found.pages ?? 1) : 1;
  checkScanCount(pages);

  const numbers = Array.from({ length: pages }, (_, at) => at + 1);
  const scans = await scanPages(numbers, (page) => sharp(bytes, { page: page - 1, failOn: "error" }), onProgress);
  const [pictures, warnings] = [picturesOf(scans), scanWarnings(scans)];
  if (pictures.length === 0) throw new Problem("unreadable", warnings[0] ?? NO_TEXT);
  const recognised = scans.map(({ lines }) => lines);
  return [{ blocks: layOut(scanFragments(recognised, 10)), pictures, warnings }];
}
