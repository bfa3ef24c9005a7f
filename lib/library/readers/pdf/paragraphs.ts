import { splitSentences } from "#lib/domain/text/sentences";
import { wordCount } from "#lib/domain/text/word-count";
import { type Block, isListed, textBlock } from "../../block";
import { tidy } from "../inline-text";
import type { JoinLines } from "./hyphens";
import type { Line } from "./lines";
import { type Carried, carriesOn, pdfTable, tableLength } from "./tables";

/** What the document's running text looks like. `leading` is the distance between its lines, in ems. */
export type Body = { size: number; font: string; leading: number; fixedWidth: boolean; join: JoinLines };

/** A block, with the lines that it was made of. A table's rows have none. */
type Draft = { block: Block; lines: Line[] };

const MARKER = /^(?:[•◦▪▫■●○‣・]\s*|[–*-]\s+|\(?(\d{1,2})[.)]\s+|\(?[a-z]\)\s+)(?=\S)/;
const SENTENCE_END = /[.!?:。！？：]["”’)」⁰¹²³⁴-⁹]*$/;
const GOES_ON = /^[\p{Ll}\p{Lo}]/u;
const CONTENTS_ENTRY = /(?:\. ?){5,}\s*\w+$/;

const alike = (a: number, b: number) => Math.abs(a - b) < Math.max(a, b) * 0.06;
const isCode = (line: Line, body: Body) => line.fixedWidth && !body.fixedWidth;

/** Whether the line broke because the next word did not fit. */
function isFull(line: Line, next: Line): boolean {
  const word = /^[^\s\u2e80-\u9fff]*/.exec(next.text)?.[0].length ?? 0;
  return (
    line.right - line.left > line.size * 10 &&
    line.right + ((next.right - next.left) / next.text.length) * (word + 2) + line.size * 2 > line.margin
  );
}

function continues({ block, lines }: Draft, line: Line, body: Body): boolean {
  const last = lines.at(-1);
  if (!last || !alike(last.size, line.size)) return false;
  const gap = (line.y - last.y - (last.height ?? 0)) / line.size;
  if (block.kind === "code") return isCode(line, body) && gap > 0 && gap < body.leading * 2.5;
  const ended = SENTENCE_END.test(last.text);
  const marker = MARKER.exec(line.text);
  if (marker && (ended || !isFull(last, line) || isListed(block) ? true : /^[^\d(–-]/.test(marker[0]))) return false;
  // The next column.
  if (gap <= 0) return !ended && (isFull(last, line) || GOES_ON.test(line.text));
  if (gap > body.leading * 1.2)
    return !ended && gap < body.leading * 1.7 && /^\p{Ll}/u.test(line.text) && !isCode(line, body);
  if (isCode(line, body)) return !ended && isFull(last, line);
  if (line.size > body.size * 1.12) return true;
  const shift = (line.left - last.left) / line.size;
  if (
    ended &&
    (isListed(block) && lines.length === 1 ? shift < 0.3 : shift > 0.7 || (lines.length > 1 && shift < -0.7))
  )
    return false;
  return isFull(last, line) || (!ended && /^\p{Ll}/u.test(line.text));
}

function open(line: Line, body: Body): Draft {
  if (isCode(line, body)) return { block: textBlock("code", line.text), lines: [line] };
  const marker = line.size < body.size * 1.12 && MARKER.exec(line.text);
  if (!marker) return { block: textBlock("prose", line.text), lines: [line] };
  const block = textBlock(
    marker[1] ? "step" : "item",
    /^\(?[a-z]/.test(marker[0]) ? line.text : line.text.slice(marker[0].length),
  );
  return { block: marker[1] ? { ...block, number: Number(marker[1]) } : block, lines: [line] };
}

function extend({ block, lines }: Draft, line: Line, body: Body): void {
  const indent = Math.max(0, Math.round((line.left - (lines[0]?.left ?? 0)) / (line.size * 0.6)));
  block.text =
    block.kind === "code" ? `${block.text}\n${" ".repeat(indent)}${line.text}` : body.join(block.text, line.text);
  lines.push(line);
}

/** A heading is short, and larger than the text or in a font of its own. Its size is returned, to rank it by. */
function headingSize({ block, lines }: Draft, next: Draft | undefined, body: Body): number | undefined {
  const [line] = lines;
  if (!line || block.kind === "code" || block.kind === "item" || lines.length > 3 || wordCount(block.text) > 20)
    return undefined;
  if (!/\p{L}{2}/u.test(block.text) || /[.,;:。]$/.test(block.text)) return undefined;
  if (line.size > body.size * 1.12) return Math.round(line.size);
  const ownFont =
    line.font && line.font !== body.font && line.font !== next?.lines[0]?.font && line.size > body.size * 0.95;
  return ownFont && next && lines.length === 1 && wordCount(block.text) <= 10 && /^[\p{Lu}\d]/u.test(line.text)
    ? Math.round(body.size)
    : undefined;
}

/** A sentence that runs over a page break stays whole, on the page where it starts. */
function mendPageBreak(previous: Draft[], page: Draft[], body: Body): void {
  const last = previous.findLast(({ lines: [line] }) => !line || line.size > body.size * 0.94);
  const [first] = page;
  const [end, start] = [last?.lines.at(-1), first?.lines[0]];
  if (!last || !first || !end || !start || first.block.kind !== "prose" || last.block.kind === "code") return;
  if (
    SENTENCE_END.test(end.text) ||
    !alike(end.size, start.size) ||
    !(/^\p{Ll}/u.test(start.text) || isFull(end, start))
  )
    return;
  const cut = splitSentences(first.block.text)[0]?.end ?? 0;
  last.block.text = body.join(last.block.text, first.block.text.slice(0, cut));
  first.block.text = first.block.text.slice(cut);
}

function nest(drafts: Draft[]): void {
  let indents: number[] = [];
  for (const {
    block,
    lines: [line],
  } of drafts) {
    if (!line || !isListed(block)) indents = [];
    else {
      indents = [...indents.filter((left) => left < line.left - line.size), line.left];
      block.depth = indents.length - 1;
    }
  }
}

/** Paragraphs, lists, headings, code and tables, from each page's lines in reading order. */
export function pdfBlocks(pages: Line[][], body: Body): Block[] {
  let carried: Carried | undefined;
  const drafted = pages.map((all, index) => {
    const lines = all.filter(({ text }) => !CONTENTS_ENTRY.test(text));
    const drafts: Draft[] = [];
    for (let at = 0; at < lines.length; ) {
      const [line, last] = [lines[at] as Line, drafts.at(-1)];
      const length = tableLength(lines, at) || Number(at === 0 && carried !== undefined && carriesOn(line, carried));
      const table = length
        ? pdfTable(lines.slice(at, at + length), body.join, at === 0 ? carried : undefined)
        : undefined;
      if (table) drafts.push(...table.blocks.map((block) => ({ block, lines: [] })));
      else if (last && continues(last, line, body)) extend(last, line, body);
      else drafts.push(open(line, body));
      carried = table?.carried;
      at += length || 1;
    }
    for (const { block } of drafts) block.page = index + 1;
    return drafts;
  });
  for (const [index, page] of drafted.entries()) mendPageBreak(drafted[index - 1] ?? [], page, body);
  const drafts = drafted.flat();
  const sizes = drafts.map((draft, index) => headingSize(draft, drafts[index + 1], body));
  const ranks = [...new Set(sizes)].filter((size) => size !== undefined).sort((a, b) => b - a);
  drafts.forEach((draft, index) => {
    const [size, { number, text, page }] = [sizes[index], draft.block];
    // An author's name or a date under a title is large too, but heads nothing.
    if (size && (index === 0 || (sizes[index + 1] ?? 0) < size))
      draft.block = {
        ...textBlock("heading", number ? `${number}. ${text}` : text, Math.min(ranks.indexOf(size) + 1, 6)),
        page,
      };
  });
  nest(drafts);
  return drafts
    .map(({ block }) => (block.kind === "code" || block.kind === "row" ? block : { ...block, text: tidy(block.text) }))
    .filter(({ text }) => text);
}
