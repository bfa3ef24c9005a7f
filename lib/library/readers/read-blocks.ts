import {
  type Format,
  formatOfMediaType,
  formatOfName,
  formatToSaveIn,
  isZip,
  READABLE,
} from "#lib/domain/library/formats";
import { LIBRARY_LIMITS, NO_TEXT } from "#lib/domain/library/library";
import { Problem } from "#lib/domain/problem";
import type { Reading, SourceFile } from "../block";
import { tooDeep } from "./html/parse";

type Reader = (file: SourceFile) => Promise<Reading[]>;

// Each is loaded on first use: the PDF reader alone takes longer to load than a handbook takes to read.
const READERS: Record<Format, () => Promise<Reader>> = {
  markdown: async () => (await import("./markdown/markdown")).readMarkdown,
  rst: async () => (await import("./rst/rst")).readRst,
  asciidoc: async () => (await import("./asciidoc")).readAsciidoc,
  openapi: async () => (await import("./openapi/openapi")).readOpenApi,
  text: async () => (await import("./text")).readText,
  html: async () => (await import("./html/page")).readHtml,
  pdf: async () => (await import("./pdf/pdf")).readPdf,
  docx: async () => (await import("./office/docx")).readDocx,
  pptx: async () => (await import("./office/pptx")).readPptx,
  xlsx: async () => (await import("./office/xlsx")).readXlsx,
  csv: async () => (await import("./csv")).readCsv,
  picture: async () => (await import("./scans/picture")).readPicture,
};

const MARKUP: Format[] = ["markdown", "rst", "asciidoc", "openapi", "csv"];

function formatOf({ name, bytes, url, contentType }: SourceFile): Format {
  const opening = Buffer.from(bytes.subarray(0, 200)).toString("latin1");
  if (opening.startsWith("%PDF-")) return "pdf";
  const path = (url && URL.parse(url)?.pathname) || name;
  const named = formatOfName(path);
  // Servers call every markup plain text, but never a page.
  if (/^text\/plain/i.test(contentType ?? "")) return named && MARKUP.includes(named) ? named : "text";
  const format = formatOfMediaType(contentType) ?? named;
  if (format) return format;
  if (/^\W*<(?:!doctype html|html)/i.test(opening)) return "html";
  const better = formatToSaveIn(path);
  if (better) throw new Problem("unreadable", `This format cannot be read. Save the file as .${better}, and add that.`);
  if (isZip(path))
    throw new Problem("unreadable", "It is a zip, and not one document. Add it, or read one of its files.");
  if (!/\.[a-z]\w*$/i.test(path) && !opening.includes("\0")) return "text";
  throw new Problem("unreadable", `This kind of file cannot be read. The library takes ${READABLE}.`);
}

/** The parsers of other markups recurse without a limit of their own. */
function stackProblem(error: unknown): never {
  throw error instanceof RangeError && /call stack/.test(error.message) ? tooDeep() : error;
}

/** A file's documents: one, or one for each row of a corpus CSV. */
export async function readBlocks(file: SourceFile): Promise<Reading[]> {
  const readings = file.bytes.length ? await (await READERS[formatOf(file)]())(file).catch(stackProblem) : [];
  if (readings.every(({ blocks }) => blocks.length === 0)) {
    const causes = readings.length === 1 ? (readings[0]?.warnings ?? []) : [];
    throw new Problem("unreadable", [NO_TEXT, ...causes].join(" "));
  }
  for (const { blocks } of readings) {
    if (blocks.reduce((sum, { text }) => sum + text.length, 0) > LIBRARY_LIMITS.characters) {
      const limit = LIBRARY_LIMITS.characters.toLocaleString("en");
      throw new Problem("too-large", `It holds more than ${limit} characters of text. Split it into smaller files.`);
    }
  }
  return readings;
}
