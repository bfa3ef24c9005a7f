import { LIBRARY_LIMITS } from "#lib/domain/library";
import { Problem } from "#lib/domain/problem";
import type { Reading } from "../block";
import { type Format, formatOfMediaType, formatOfName } from "../formats";

/** `url` and `contentType` are known for a fetched page. */
export type SourceFile = { name: string; bytes: Uint8Array; url?: string; contentType?: string };

type Reader = (file: SourceFile) => Reading[] | Promise<Reading[]>;

// Each is loaded on first use: the PDF reader alone takes longer to load than a handbook takes to read.
const READERS: Record<Format, () => Promise<Reader>> = {
  markdown: async () => (await import("./markdown")).readMarkdown,
  text: async () => (await import("./text")).readText,
};

/** A file's documents: one, or one for each row of a corpus CSV. */
export async function readBlocks(file: SourceFile): Promise<Reading[]> {
  if (file.bytes.length === 0) throw new Problem("unreadable", "The file is empty.");
  const format = formatOfMediaType(file.contentType) ?? formatOfName(file.name);
  if (!format) throw new Problem("unreadable", "Stormdesk cannot read this kind of file.");
  const readings = await (await READERS[format]())(file);
  if (readings.every(({ blocks }) => blocks.length === 0))
    throw new Problem("unreadable", "The file is empty: it holds no text.");
  for (const { blocks } of readings) {
    if (blocks.reduce((sum, { text }) => sum + text.length, 0) > LIBRARY_LIMITS.characters) {
      const limit = LIBRARY_LIMITS.characters.toLocaleString("en");
      throw new Problem("too-large", `It holds more than ${limit} characters of text. Split it into smaller files.`);
    }
  }
  return readings;
}
