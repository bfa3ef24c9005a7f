import type { DocumentContent } from "#db/library/document-versions";
import { plainText } from "#lib/library/block";
import { documentContent } from "#lib/library/document-content";
import { readBlocks } from "#lib/library/readers/read-blocks";
import { type Files, sourceFile } from "./files";

/** The first of a folder's files, with the others at hand to include. A line ends with its scope, or code with its language. */
export async function readingOf(files: Files): Promise<{ lines: string[]; warnings: string[] }> {
  const [[name, held] = ["", ""]] = Object.entries(files);
  const include = async (path: string) => (path in files ? sourceFile(path, files[path] ?? "").bytes : undefined);
  const [{ blocks, warnings = [] } = { blocks: [] }] = await readBlocks({ ...sourceFile(name, held), include });
  const tagged = blocks.map((block) => {
    const tags = [...(block.scope ?? []), ...(block.language ? [block.language] : [])];
    return tags.length ? { ...block, text: `${block.text} <${tags.join(", ")}>` } : block;
  });
  return { lines: plainText(tagged).split("\n").filter(Boolean), warnings };
}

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
