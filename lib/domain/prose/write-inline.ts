import type { Paragraph, PhrasingContent, RootContent, TableRow } from "mdast";
import type { Block, Sentence } from "#lib/domain/article/body";
import type { RichText, Span } from "#lib/domain/text/rich-text";

import { gapAfter } from "./gap";
import { keptHref, naturalRanges, readLine, readRow, sentencesOf, splitLabel } from "./read-inline";
import { cellsOf } from "./rows";
import { type Piece, spanTree } from "./span-tree";
import { JOINER, marker, NEWLINE, readMarkdown, type Sign, writeMarkdown } from "./syntax";

/** Gives the Markdown for one citation. It is written as it is, unescaped. */
export type Cite = (factId: string) => string;

/** `broken` puts each sentence on a line of its own. `keep` lists the spans that are written. */
type Manner = { broken: boolean; keep: Span["kind"][] };

const NATURAL: Manner = { broken: false, keep: ["link", "code", "strong", "emphasis", "image"] };
const BARE: Manner = { broken: true, keep: [] };
// Markdown cannot say everything, such as emphasis on half a bracket. The words matter more than their markup.
const MANNERS: Manner[] = [NATURAL, { ...NATURAL, broken: true }, { broken: true, keep: ["link", "code"] }];

const sign = (value: string): Sign => ({ type: "sign", value });

export function textNodes(text: string, cite: Cite | undefined): PhrasingContent[] {
  const lineBreak: PhrasingContent = cite ? { type: "text", value: " " } : sign(NEWLINE);
  return text
    .split(/(\n)/)
    .filter(Boolean)
    .map((value) => (value === "\n" ? lineBreak : { type: "text", value }));
}

/** `joiners` are places in the text, in order. */
function richNodes(
  rich: RichText,
  { keep }: Manner,
  cite: Cite | undefined,
  joiners: number[] = [],
): PhrasingContent[] {
  let at = 0;
  const nodesOf = (piece: Piece): PhrasingContent[] => {
    const start = at;
    if (typeof piece === "string") {
      at += piece.length;
      const cuts = joiners.filter((place) => place >= start && place < at);
      return [start, ...cuts].flatMap((from, index) => [
        ...(index > 0 ? [sign(JOINER)] : []),
        ...textNodes(rich.text.slice(from, cuts[index] ?? at), cite),
      ]);
    }
    const { kind, href } = piece.span;
    const url = keptHref(href) ?? "";
    if (kind === "strong" || kind === "emphasis") return [{ type: kind, children: piece.children.flatMap(nodesOf) }];
    if (kind === "link") return [{ type: "link", url, children: piece.children.flatMap(nodesOf) }];
    at += piece.text.length;
    const leaf: PhrasingContent =
      kind === "code" ? { type: "inlineCode", value: piece.text } : { type: "image", url, alt: piece.text };
    return joiners.includes(start) ? [sign(JOINER), leaf] : [leaf];
  };
  // An export has no dead links.
  const exported = (span: Span) => span.kind !== "link" || keptHref(span.href);
  const spans = rich.spans.filter((span) => keep.includes(span.kind) && (!cite || exported(span)));
  return spanTree({ text: rich.text, spans }).flatMap(nodesOf);
}

export function citationNodes({ factIds }: Sentence, cite: Cite | undefined): PhrasingContent[] {
  const value = factIds.map((factId) => (cite ?? marker)(factId)).join("");
  return value ? [sign(value)] : [];
}

export function labelNode(label: string, cite: Cite | undefined): PhrasingContent {
  return { type: "strong", children: textNodes(`${label}:`, cite) };
}

function paragraphIn(manner: Manner, { label, sentences }: Block, cite: Cite | undefined): Paragraph {
  const children = sentences.flatMap((sentence, index): PhrasingContent[] => {
    const kept = { text: sentence.text, spans: sentence.spans.filter(({ kind }) => manner.keep.includes(kind)) };
    const joiners = cite ? [] : naturalRanges(kept).map(({ start }) => start);
    const nodes = [...richNodes(sentence, manner, cite, joiners.slice(1)), ...citationNodes(sentence, cite)];
    if (index === sentences.length - 1) return nodes;
    if (cite || !manner.broken) return [...nodes, ...textNodes(gapAfter(sentence), cite)];
    return [...nodes, sentence.factIds.length > 0 ? { type: "text", value: "\n" } : { type: "break" }];
  });
  if (label) children.unshift(labelNode(label, cite), { type: "text", value: " " });
  else if (!cite && splitLabel(children).label !== undefined) children.unshift(sign(JOINER));
  return { type: "paragraph", children };
}

const reread = (node: RootContent) => readMarkdown(writeMarkdown({ type: "root", children: [node] })).children;
const wording = (sentences: Sentence[]) => JSON.stringify(sentences.map(({ text, factIds }) => [text, factIds]));

/** Writes a block's sentences in the most natural manner that reads back as the same sentences. */
export function paragraphNode(block: Block, cite: Cite | undefined): Paragraph {
  const manner = MANNERS.find((candidate) => {
    const [node, ...more] = reread(paragraphIn(candidate, block, undefined));
    if (node?.type !== "paragraph" || more.length > 0) return false;
    const { label, rest } = splitLabel(node.children);
    return label === (block.label || undefined) && wording(sentencesOf(readLine(rest))) === wording(block.sentences);
  });
  return paragraphIn(manner ?? BARE, block, cite);
}

function rowIn(manner: Manner, row: Sentence, cite: Cite | undefined): TableRow {
  const cells = cellsOf(row).map((cell) => richNodes(cell, manner, cite));
  cells.at(-1)?.push(...citationNodes(row, cite));
  return { type: "tableRow", children: cells.map((children) => ({ type: "tableCell", children })) };
}

export function rowNode(row: Sentence, cite: Cite | undefined): TableRow {
  const manner = MANNERS.find((candidate) => {
    const [node] = reread({ type: "table", children: [rowIn(candidate, row, undefined)] });
    return node?.type === "table" && wording(node.children.map(readRow)) === wording([row]);
  });
  return rowIn(manner ?? BARE, row, cite);
}
