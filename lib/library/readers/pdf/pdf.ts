import { fileURLToPath } from "node:url";
import { getDocument } from "pdfjs-dist/legacy/build/pdf.mjs";
import { LIBRARY_LIMITS } from "#lib/domain/library/library";
import { Problem } from "#lib/domain/problem";
import { plural } from "#lib/domain/text/plural";
import type { Reading, SourceFile } from "../../block";
import { tidy } from "../inline-text";
import { isGarbled, scannedPages, scanPdfPages } from "../scans/pdf-pages";
import { picturesOf, type Scan, scanWarnings, someOf } from "../scans/scan";
import { scanFragments } from "../scans/scan-fragments";
import { LEFT_OUT } from "../warnings";
import { type Fragment, fragmentsOf } from "./fragments";
import { bodySize, layOut } from "./layout";
import { withoutStruck } from "./struck";

const assets = (folder: string) => fileURLToPath(new URL(`${folder}/`, import.meta.resolve("pdfjs-dist/package.json")));

async function extract({
  bytes,
  skipScans,
  onProgress,
}: SourceFile): Promise<{ pages: Fragment[][]; scans: Scan[]; title: string; struck: number[] }> {
  const options = {
    // Chinese, Japanese and Korean fonts name their characters through these tables.
    cMapUrl: assets("cmaps"),
    standardFontDataUrl: assets("standard_fonts"),
    // Scanners compress with JBIG2 and JPEG 2000, whose decoders are here.
    wasmUrl: assets("wasm"),
    isEvalSupported: false,
    verbosity: 0,
  };
  const task = getDocument({ ...options, data: new Uint8Array(bytes) });
  // Opened again without its pictures, which would all be decoded in the search for lines through the text.
  const drawing = getDocument({ ...options, data: new Uint8Array(bytes), maxImageSize: 1 });
  drawing.promise.catch(() => {});
  try {
    const pdf = await task.promise.catch((error: Error) => {
      throw new Problem(
        "unreadable",
        error.name === "PasswordException"
          ? "It is protected by a password. Save a copy without one, and add that."
          : "It is damaged, or not a PDF. Export or download it again.",
      );
    });
    if (pdf.numPages > LIBRARY_LIMITS.pdfPages) {
      const limit = LIBRARY_LIMITS.pdfPages.toLocaleString("en");
      throw new Problem("too-large", `It has ${plural(pdf.numPages, "page")}, and the limit is ${limit}. Split it.`);
    }
    const pages: Fragment[][] = [];
    const struck: number[] = [];
    for (let number = 1; number <= pdf.numPages; number++) {
      const page = await (await drawing.promise).getPage(number);
      const { content, isStruck } = await withoutStruck(page, await page.getTextContent());
      pages.push(fragmentsOf(content));
      if (isStruck) struck.push(number);
      page.cleanup();
    }
    const scans = skipScans ? [] : await scanPdfPages(pdf, pages, await scannedPages(pdf, pages), onProgress);
    const { Title } = (await pdf.getMetadata()).info as { Title?: unknown };
    return { pages, scans, struck, title: typeof Title === "string" ? tidy(Title) : "" };
  } finally {
    await Promise.all([task.destroy(), drawing.destroy()]);
  }
}

/** A scanner may stamp its name or a page number on each picture, and that is no text. */
function hasText(pages: Fragment[][]): boolean {
  const texts = pages.flat().map(({ text }) => text.replace(/[\d\s]/g, ""));
  const stamped = pages.length > 2 && [...new Set(texts)].join("").length < 30;
  return pages.some((page) => page.length >= 6) || (!stamped && texts.some((text) => /\p{L}/u.test(text)));
}

export async function readPdf(file: SourceFile): Promise<Reading[]> {
  const { pages: drawn, scans, title, struck } = await extract(file);
  const read = scans.filter(({ picture }) => picture);
  const pages = drawn.map((fragments, index) =>
    isGarbled(fragments) || read.some(({ page }) => page === index + 1) ? [] : fragments,
  );
  const recognised = scanFragments(
    read.map(({ lines }) => lines),
    bodySize(pages),
  );
  for (const [index, { page }] of read.entries()) pages[page - 1] = recognised[index] ?? [];

  const warnings = scanWarnings(scans);
  if (read.length === 0 && !hasText(pages)) {
    const cause = file.skipScans
      ? "It is probably a scan. Add it to the library to have its text recognised."
      : (warnings[0] ?? "If it is a scan, its pages are blank or too faint for text recognition (OCR).");
    throw new Problem("unreadable", `It has no text that can be read. ${cause}`);
  }
  const told = new Set(scans.filter(({ illegible }) => illegible).map(({ page }) => page));
  const blank = pages.flatMap((page, index) => (page.length || told.has(index + 1) ? [] : index + 1));
  if (blank.length) warnings.push(`No text was found on ${plural(blank.length, "page")} (${someOf(blank)}).`);
  if (struck.length) warnings.push(`${LEFT_OUT.struck} on ${plural(struck.length, "page")} (${someOf(struck)}).`);

  const blocks = layOut(pages);
  // The title in a PDF's properties is often a file's or a template's name, so it counts only if the text has it too.
  const opening = blocks.slice(0, 20).map(({ text }) => text.toLowerCase());
  const named = title && opening.some((text) => text.includes(title.toLowerCase()));
  return [{ blocks, warnings, pictures: picturesOf(read), title: named ? title : undefined }];
}
