import type { BlockContent, Root, Table } from "mdast";
import { type Block, mapSentences, type Section, type Sentence } from "#lib/domain/article/body";
import { type Branch, blockTree } from "./block-tree";
import { columnsOf } from "./rows";
import { writeMarkdown } from "./syntax";
import { type Cite, citationNodes, labelNode, paragraphNode, rowNode, textNodes } from "./write-inline";

function tableNode(block: Block, cite: Cite | undefined): Table {
  const header = columnsOf(block).map((name) => ({ type: "tableCell" as const, children: textNodes(name, cite) }));
  return {
    type: "table",
    children: [{ type: "tableRow", children: header }, ...block.sentences.map((row) => rowNode(row, cite))],
  };
}

function contentNodes(block: Block, cite: Cite | undefined): BlockContent[] {
  if (block.kind !== "row" && block.kind !== "code") return [paragraphNode(block, cite)];
  const label: BlockContent[] = block.label ? [{ type: "paragraph", children: [labelNode(block.label, cite)] }] : [];
  if (block.kind === "row") return [...label, tableNode(block, cite)];
  const [lang, ...meta] = block.language?.split(" ") ?? [];
  const code = block.sentences.flatMap((sentence): BlockContent[] => {
    const children = citationNodes(sentence, cite);
    const markers: BlockContent[] = children.length > 0 ? [{ type: "paragraph", children }] : [];
    return [{ type: "code", value: sentence.text, lang, meta: meta.join(" ") }, ...markers];
  });
  return [...label, ...code];
}

function blockNodes(block: Block, cite: Cite | undefined): BlockContent[] {
  const children = contentNodes(block, cite);
  return block.quotation ? [{ type: "blockquote", children }] : children;
}

function branchNodes(branch: Branch, cite: Cite | undefined): BlockContent[] {
  if (!branch.list) return blockNodes(branch.block, cite);
  const children = branch.items.map(({ block, nested }) => ({
    type: "listItem" as const,
    // Only a list that counts from 1 may follow a line of text directly.
    spread: nested.some(({ list, ...inner }) => !list || ("start" in inner && inner.start !== undefined)),
    children: [...blockNodes(block, cite), ...nested.flatMap((inner) => branchNodes(inner, cite))],
  }));
  const spread = children.some((item) => item.spread);
  return [{ type: "list", ordered: branch.list === "step", start: branch.start, spread, children }];
}

/** What `proseMarkdown` writes, with its images, for a writer of another dialect. */
export function proseTree(sections: Section[], cite?: Cite): Root {
  const children = sections.flatMap(({ heading, level, blocks }): BlockContent[] => {
    const body = blockTree(blocks.filter(({ sentences }) => sentences.length > 0)).flatMap((branch) =>
      branchNodes(branch, cite),
    );
    if (heading === null) return body;
    return [{ type: "heading", depth: level <= 2 ? 2 : 3, children: textNodes(heading, cite) }, ...body];
  });
  return { type: "root", children };
}

/**
 * The inverse of `parseProse`. With `cite` it writes for a reader instead of the parser: each citation as `cite`
 * gives it (which may be not at all), sentences running on, and no images or unresolved links.
 */
export function proseMarkdown(sections: Section[], cite?: Cite): string {
  // An export has no image for its reader's viewer to fetch.
  const withoutImages = (one: Sentence) => [{ ...one, spans: one.spans.filter(({ kind }) => kind !== "image") }];
  return writeMarkdown(proseTree(cite ? mapSentences(sections, withoutImages) : sections, cite));
}
