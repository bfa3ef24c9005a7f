import { createHash } from "node:crypto";
import type { DocumentContent } from "#db/library/document-versions";
import { detectLanguage } from "#lib/domain/text/language";
import type { Block, Reading } from "./block";
import { withClausesAsItems } from "./passages/clauses";
import { cutPassages } from "./passages/cut-passages";

const LONGEST_TITLE = 300;

/** The first heading is the document's own title if it says the same, or opens the text and has no equal. */
function titleBlockOf({ blocks, title }: Reading): Block | undefined {
  const [first, ...others] = blocks.filter(({ kind }) => kind === "heading");
  if (!first || first.text.toLowerCase() === title?.toLowerCase()) return first;
  const opens = blocks.indexOf(first) < (first.depth === 1 ? 3 : 1);
  return opens && (first.depth === 1 || !title) && others.every(({ depth }) => depth > first.depth) ? first : undefined;
}

/** "billing/refund-policy/index.md" is called "refund policy". */
function titleFromName(origin: string): string {
  const names = origin
    .replace(/\.[a-z]\w{1,7}$/i, "")
    .split("/")
    .filter(Boolean);
  const name = names.findLast((part) => !/^(?:_?index|readme)$/i.test(part)) ?? names.at(-1) ?? origin;
  return name.replace(/_+|(?<=\p{L})-(?=\p{L})/gu, " ").trim() || origin;
}

/** Everything that is stored of a document. The hash is of the text as read, so saving a file anew changes nothing. */
export function documentContent(reading: Reading, fileOrigin: string): DocumentContent {
  const origin = reading.origin ?? fileOrigin;
  const titleBlock = titleBlockOf(reading);
  const title = (reading.title || titleBlock?.text || titleFromName(origin)).slice(0, LONGEST_TITLE);
  // A file of nothing but headings, such as a deck of title slides, still says something.
  const blocks = reading.blocks.some(({ kind }) => kind !== "heading")
    ? reading.blocks
    : reading.blocks.map((block): Block => ({ ...block, kind: "prose", depth: 0 }));
  const { passages, outline } = cutPassages(withClausesAsItems(blocks), {
    titleBlock,
    corpusRow: reading.origin !== undefined,
  });
  const sample = blocks
    .filter(({ kind }) => kind !== "code")
    .slice(0, 100)
    .map(({ text }) => text);
  const url = reading.url ?? null;
  const contentHash = createHash("sha256")
    .update(JSON.stringify([title, url, blocks]))
    .digest("hex");
  const language = detectLanguage(sample.join("\n").slice(0, 5000));
  return { origin, title, language, url, contentHash, outline, passages };
}
