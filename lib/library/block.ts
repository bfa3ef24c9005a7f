import type { PagePicture, TextKind, Unit } from "#lib/domain/library/document";
import { plain, type RichText } from "#lib/domain/text/rich-text";

export type SourceFile = {
  /** Tells its format, and is its origin unless that is given. */
  name: string;
  origin?: string;
  bytes: Uint8Array;
  /** These two are known for a fetched page. */
  url?: string;
  contentType?: string;
  include?: Include;
  /** Recognise no text in pictures, for a caller that cannot wait. */
  skipScans?: boolean;
  /** Each call also restarts the time limit. */
  onProgress?: (note: string) => void;
};

/** Another file of the same folder, zip or repository, by its path below their root. A `Problem` says why not. */
export type Include = (path: string) => Promise<Uint8Array | undefined>;

/** What every reader turns a file into: a heading, a paragraph, a list item, a table row or a code block. */
export type Block = RichText & {
  kind: TextKind | "heading";
  /** A heading's level; for the rest, how many list items it is nested in. */
  depth: number;
  page?: number;
  /** A step's number in its list. */
  number?: number;
  /** What is shown before an item in place of "-" or "3.", such as "(a)" or "2.1". */
  marker?: string;
  /** The label of the box that it lies in, such as "Note" or "Warning". */
  callout?: string;
  /** The titles of the tabs and boxes that it lies in, such as "macOS", outermost first. */
  scope?: string[];
  /** A code block's language. */
  language?: string;
  cells?: Unit["cells"];
  /** Set on the first row of a table. */
  opensTable?: boolean;
};

/** One document as a reader found it. */
export type Reading = {
  title?: string;
  blocks: Block[];
  /** A row of a corpus CSV names its own origin, and is left as one passage if it is short. */
  origin?: string;
  url?: string;
  /** What was left out, for the person who added the file. */
  warnings?: string[];
  pictures?: PagePicture[];
};

export const textBlock = (kind: Block["kind"], text: string, depth = 0): Block => ({ kind, depth, ...plain(text) });

export const isListed = (block: Block): boolean => block.kind === "item" || block.kind === "step";

/** What stands before a block's text on its line, and is no part of any unit. */
export function markerOf(block: Block, previous: Block | undefined): string {
  if (block.kind === "heading" || block.kind === "code") return "";
  const indent = "  ".repeat(block.depth);
  if (isListed(block)) return `${indent}${block.marker ?? (block.number === undefined ? "-" : `${block.number}.`)} `;
  const opensCallout = block.kind === "prose" && block.callout && block.callout !== previous?.callout;
  return opensCallout ? `${indent}${block.callout}: ` : indent;
}

/** Items of a list and rows of a table follow each other line by line; the rest are set apart by an empty one. */
export function gapBefore(block: Block, previous: Block): string {
  const rows = block.kind === "row" && previous.kind === "row" && !block.opensTable;
  return rows || (isListed(block) && isListed(previous)) ? "\n" : "\n\n";
}

/** The text as `stormdesk read` prints it. Every passage is a run of these lines. */
export function plainText(blocks: Block[]): string {
  return blocks
    .map((block, index) => {
      const previous = blocks[index - 1];
      return `${previous ? gapBefore(block, previous) : ""}${markerOf(block, previous)}${block.text}`;
    })
    .join("");
}

export const isBold = ({ text, spans }: RichText): boolean =>
  spans.some(({ kind, start, end }) => kind === "strong" && end - start === text.length);
