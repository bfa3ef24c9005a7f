import {
  Document,
  ExternalHyperlink,
  FootnoteReferenceRun,
  HeadingLevel,
  type IParagraphOptions,
  type IRunOptions,
  Packer,
  Paragraph,
  type ParagraphChild,
  Table,
  TableCell,
  TableRow,
  TextRun,
  WidthType,
} from "docx";
import type { Article } from "#lib/domain/article/article";
import type { Block, Sentence } from "#lib/domain/article/body";
import { type Branch, blockTree } from "#lib/domain/prose/block-tree";
import { gapAfter } from "#lib/domain/prose/gap";
import { cellsOf, columnsOf } from "#lib/domain/prose/rows";
import { type Piece, spanTree } from "#lib/domain/prose/span-tree";
import { joinRich, plain, type RichText } from "#lib/domain/text/rich-text";
import { safeHref } from "#lib/domain/text/safe-href";
import { citedText, type ExportOptions } from "./cited-text";
import { DEEPEST_LEVEL, INDENT, numberingFor, RULE, stepsFrom, stylesFor, TEXT_WIDTH, WASH } from "./docx-styles";
import { articleLanguage } from "./references";

type Writing = { cite(sentence: Sentence): ParagraphChild[]; newList(start: number): number };

const LOOKS = { strong: { bold: true }, emphasis: { italics: true }, code: { style: "InlineCode" }, image: {} };

// Word refuses a whole file for one character that XML does not allow.
const legal = (text: string) => text.toWellFormed().replace(/(?![\t\n])[\p{Cc}\ufffe\uffff]/gu, "");

function pieceRuns(piece: Piece, look: IRunOptions): ParagraphChild[] {
  if (typeof piece === "string") return [new TextRun({ ...look, text: legal(piece).replaceAll("\n", " ") })];
  const runs = (more: IRunOptions) => piece.children.flatMap((child) => pieceRuns(child, { ...look, ...more }));
  if (piece.span.kind !== "link") return runs(LOOKS[piece.span.kind]);
  const link = URL.parse(safeHref(piece.span.href) ?? "")?.href;
  return link ? [new ExternalHyperlink({ link, children: runs({ style: "Hyperlink" }) })] : runs({});
}

const richRuns = (text: RichText, look: IRunOptions = {}) => spanTree(text).flatMap((piece) => pieceRuns(piece, look));

function tableOf(block: Block, indent: number, { cite }: Writing): Table {
  const columns = columnsOf(block);
  const width = TEXT_WIDTH - indent;
  const cell = (children: ParagraphChild[], header = false) =>
    new TableCell({ children: [new Paragraph({ style: "TableText", children })], ...(header && { shading: WASH }) });
  const names = columns.map((name) => cell(richRuns(plain(name), { bold: true }), true));
  const rows = block.sentences.map((row) => {
    const cells = cellsOf(row).map((value) => richRuns(value));
    cells.at(-1)?.push(...cite(row));
    return new TableRow({ cantSplit: true, children: columns.map((_, index) => cell(cells[index] ?? [])) });
  });
  return new Table({
    rows: [...(columns.some(Boolean) ? [new TableRow({ tableHeader: true, children: names })] : []), ...rows],
    width: { size: width, type: WidthType.DXA },
    indent: { size: indent, type: WidthType.DXA },
    columnWidths: columns.map(() => Math.floor(width / columns.length)),
    margins: { top: 60, bottom: 60, left: 100, right: 100 },
    borders: { top: RULE, bottom: RULE, left: RULE, right: RULE, insideHorizontal: RULE, insideVertical: RULE },
  });
}

function blockParts(block: Block, depth: number, writing: Writing, item?: IParagraphOptions): (Paragraph | Table)[] {
  const placed = item ?? (depth > 0 ? { indent: { left: INDENT * depth } } : {});
  const label = block.label ? richRuns(plain(`${block.label}: `), { bold: true }) : [];
  const above = label.length > 0 ? [new Paragraph({ ...placed, keepNext: true, children: label })] : [];
  // Word runs two tables together unless a paragraph parts them.
  if (block.kind === "row")
    return [...above, tableOf(block, INDENT * depth, writing), new Paragraph({ style: "TableText" })];
  if (block.kind === "code") {
    const listing = (code: Sentence) => {
      const lines = legal(code.text).split("\n");
      const runs = lines.map((text, index) => new TextRun({ text, break: index > 0 ? 1 : 0 }));
      return new Paragraph({ ...placed, style: "Code", children: runs });
    };
    return [...above, ...block.sentences.map(listing)];
  }
  const text = block.sentences.flatMap((sentence, index, all) => [
    ...richRuns(sentence),
    ...writing.cite(sentence),
    ...(index < all.length - 1 ? richRuns(plain(gapAfter(sentence))) : []),
  ]);
  const style = block.quotation ? "Quote" : item ? "ListParagraph" : "Normal";
  return [new Paragraph({ ...placed, style, children: [...label, ...text] })];
}

function branchParts(branch: Branch, depth: number, writing: Writing): (Paragraph | Table)[] {
  if (!branch.list) return blockParts(branch.block, depth, writing);
  // Each list is an instance of its own, or a second procedure would go on counting from the first.
  const start = branch.start ?? 1;
  const numbering = {
    reference: branch.list === "step" ? stepsFrom(start) : "item",
    level: Math.min(depth, DEEPEST_LEVEL),
    instance: writing.newList(start),
  };
  return branch.items.flatMap(({ block, nested }) => [
    ...blockParts(block, depth, writing, { numbering }),
    ...nested.flatMap((inner) => branchParts(inner, depth + 1, writing)),
  ]);
}

/** Each cited sentence has a footnote of its own, so that moving or deleting one in Word breaks no other. */
export async function docxFile(article: Article, options: ExportOptions): Promise<Uint8Array<ArrayBuffer>> {
  const { sections, references } = citedText(article, options);
  const starts = new Set([1]);
  const footnotes: Record<number, { children: Paragraph[] }> = {};
  let notes = 0;
  let lists = 0;
  const writing: Writing = {
    newList(start) {
      starts.add(start);
      return ++lists;
    },
    cite({ factIds }) {
      if (factIds.length === 0) return [];
      const cited = factIds.flatMap((factId) => references.get(factId)?.text ?? []);
      const paragraph = (text: RichText) =>
        new Paragraph({ style: "FootnoteText", children: richRuns(joinRich([plain(" "), text])) });
      footnotes[++notes] = { children: cited.map(paragraph) };
      return [new FootnoteReferenceRun(notes)];
    },
  };
  const body = sections.flatMap(({ heading, level, blocks }) => [
    ...(heading === null
      ? []
      : [
          new Paragraph({
            heading: level <= 2 ? HeadingLevel.HEADING_1 : HeadingLevel.HEADING_2,
            text: legal(heading),
          }),
        ]),
    ...blockTree(blocks).flatMap((branch) => branchParts(branch, 0, writing)),
  ]);
  const title = legal(article.title);
  const author = legal(article.author);
  const document = new Document({
    title,
    creator: author,
    lastModifiedBy: author,
    styles: stylesFor(articleLanguage(article)),
    numbering: numberingFor([...starts]),
    footnotes,
    sections: [{ children: [new Paragraph({ heading: HeadingLevel.TITLE, text: title }), ...body] }],
  });
  return new Uint8Array(await Packer.toBuffer(document));
}
