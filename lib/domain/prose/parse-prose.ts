import type { Paragraph, Root, RootContent, Table } from "mdast";
import {
  type Block,
  makeSentence,
  mapSentences,
  type Section,
  type Sentence,
  withUniqueIds,
} from "#lib/domain/article/body";
import { endsInColon } from "#lib/domain/article/connectives";
import { plain } from "#lib/domain/text/rich-text";
import { safeHref } from "#lib/domain/text/safe-href";
import { Problem } from "../problem";
import { readLine, readRow, sentencesOf, splitLabel } from "./read-inline";
import { readMarkdown } from "./syntax";

const DEEPEST = 24;

type Container = { kind: "prose" | "item" | "step"; depth: number; quotation: boolean; nesting: number };

const cite = (sentence: Sentence, factIds: string[]): Sentence => ({
  ...sentence,
  ...makeSentence(sentence, [...sentence.factIds, ...factIds]),
});

function startBlock(kind: Block["kind"], place: Container, label: string | undefined): Block {
  return {
    kind,
    depth: place.depth,
    sentences: [],
    ...(label && { label }),
    ...(place.quotation && { quotation: true }),
  };
}

/** Markers on a line of their own cite what they follow: a table's uncited rows, or else the last sentence. */
function citeBlock(block: Block, factIds: string[]): void {
  block.sentences = block.sentences.map((sentence, index, all) => {
    const meant = block.kind === "row" ? sentence.factIds.length === 0 : index === all.length - 1;
    return meant ? cite(sentence, factIds) : sentence;
  });
}

function readParagraph({ children }: Paragraph, place: Container, previous: Block | undefined): Block {
  const { label, rest } = splitLabel(children);
  const labelled = label !== undefined && readLine(rest).text.trim() !== "";
  const line = readLine(labelled ? rest : children);
  const followsCode = previous?.kind === "code" && place.kind === "prose" && !labelled;
  if (previous && (followsCode || line.text.trim() === "")) {
    citeBlock(
      previous,
      line.markers.flatMap(({ at, factIds }) => (at === 0 ? factIds : [])),
    );
    line.markers = line.markers.filter(({ at }) => at > 0);
  }
  return { ...startBlock(place.kind, place, labelled ? label : undefined), sentences: sentencesOf(line) };
}

function readTable({ children: [header, ...rows] }: Table, block: Block): Block {
  const columns = header?.children.map((cell) => readLine(cell.children).text.trim()) ?? [];
  if (columns.some(Boolean)) block.columns = columns;
  for (const row of rows.map(readRow)) {
    if (row.cells?.some(({ start, end }) => end > start)) block.sentences.push(row);
    else citeBlock(block, row.factIds);
  }
  // A table that has only its header yet is still someone's words.
  if (rows.length === 0 && header && block.columns)
    return { ...block, columns: undefined, sentences: [readRow(header)] };
  return block;
}

/** A table or code block has no first line for its label, which therefore stands alone above it. */
function labelAbove(node: RootContent | undefined, next: RootContent | undefined): string | undefined {
  if (node?.type !== "paragraph" || (next?.type !== "table" && next?.type !== "code")) return undefined;
  const { label, rest } = splitLabel(node.children);
  return rest.length === 0 ? label : undefined;
}

function readFlow(nodes: RootContent[], outer: Container, sections: Section[]): void {
  if (outer.nesting > DEEPEST)
    throw new Problem("invalid", `Lists and quotations are nested more than ${DEEPEST} deep. Flatten them.`);
  let place = outer;
  nodes.forEach((node, index) => {
    const blocks = sections.at(-1)?.blocks ?? [];
    const count = blocks.length;
    const label = labelAbove(nodes[index - 1], node);
    const add = (block: Block) => block.sentences.length > 0 && blocks.push(block);
    const inner = { ...place, nesting: place.nesting + 1 };

    if (node.type === "heading") {
      sections.push({ heading: readLine(node.children).text.trim(), level: node.depth <= 2 ? 2 : 3, blocks: [] });
    } else if (node.type === "paragraph") {
      if (place.kind !== "prose" || !labelAbove(node, nodes[index + 1])) add(readParagraph(node, place, blocks.at(-1)));
    } else if (node.type === "code" && node.value.trim() !== "") {
      const language = [node.lang, node.meta].filter(Boolean).join(" ");
      add({
        ...startBlock("code", place, label),
        ...(language && { language }),
        sentences: [makeSentence(plain(node.value), [])],
      });
    } else if (node.type === "table") add(readTable(node, startBlock("row", place, label)));
    else if (node.type === "blockquote") readFlow(node.children, { ...inner, quotation: true }, sections);
    else if (node.type === "list") {
      for (const item of node.children)
        readFlow(item.children, { ...inner, kind: node.ordered ? "step" : "item" }, sections);
      const [first, start] = [blocks[count], node.start ?? 1];
      const before = blocks.slice(0, count).findLast(({ depth }) => depth <= place.depth);
      const continues = before?.kind === "step" && before.depth === place.depth;
      if (node.ordered && first?.kind === "step" && (start !== 1 || continues)) first.start = start;
    }
    // Whatever follows an item's own text is nested in it.
    if (place.kind !== "prose" && blocks[count]?.kind === place.kind)
      place = { ...place, kind: "prose", depth: place.depth + 1 };
  });
}

function introduces(block: Block, next: Block | undefined): boolean {
  if (!next || next.kind === "prose") return false;
  return block.kind === "prose" ? next.depth >= block.depth : next.depth > block.depth;
}

function markLeadIns({ blocks }: Section): void {
  blocks.forEach((block, index) => {
    const last = block.sentences.at(-1);
    if (!last || block.kind === "row" || block.kind === "code" || !introduces(block, blocks[index + 1])) return;
    if (last.factIds.length === 0 && endsInColon(last.text) && !/\p{Nd}/u.test(last.text)) last.leadIn = true;
  });
}

/** The first section is always the lead, which is empty if the text starts with a heading. */
export function sectionsOf({ children }: Root): Section[] {
  const sections: Section[] = [{ heading: null, level: 1, blocks: [] }];
  readFlow(children, { kind: "prose", depth: 0, quotation: false, nesting: 0 }, sections);
  sections.forEach(markLeadIns);
  return withUniqueIds(sections);
}

/**
 * Reads Markdown with `[@factId]` markers that no person typed, so a relative address in it leads nowhere, unless
 * it is `known` from a source. Whether a cited fact exists is for the caller to judge.
 */
export function parseProse(markdown: string, known: string[] = []): Section[] {
  return mapSentences(sectionsOf(readMarkdown(markdown)), (sentence) => [
    {
      ...sentence,
      spans: sentence.spans.map(({ href, ...span }) =>
        safeHref(href) || known.includes(href ?? "") ? { ...span, href } : span,
      ),
    },
  ]);
}
