import type { DocumentContent } from "#db/library/document-versions";
import { plainText } from "#lib/library/block";
import { documentContent } from "#lib/library/document-content";
import { readBlocks } from "#lib/library/readers/read-blocks";
import { sourceFile } from "./files";

/** What `stormdesk read` prints, a line an entry, read in this process. */
export async function linesOf(name: string, held: string | Uint8Array): Promise<string[]> {
  const readings = await readBlocks(sourceFile(name, held));
  return readings.flatMap(({ blocks }) => plainText(blocks).split("\n")).filter(Boolean);
}

/** What would be stored of a file's first document. */
export async function contentOf(name: string, held: string | Uint8Array): Promise<DocumentContent> {
  const [reading = { blocks: [] }] = await readBlocks(sourceFile(name, held));
  return documentContent(reading, name);
}
