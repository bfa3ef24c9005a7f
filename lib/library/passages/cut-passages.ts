import type { PassageContent, Unit } from "#lib/domain/library/document";
import type { Heading } from "#lib/domain/library/library";
import { joinRich, plain, type RichText, sliceRich } from "#lib/domain/text/rich-text";
import type { Range } from "#lib/domain/text/sentences";
import { wordCount } from "#lib/domain/text/word-count";
import { type Block, gapBefore, markerOf } from "../block";
import { groupsOf, wordsIn } from "./groups";
import { leadInsOf, sentencesOf } from "./lead-ins";

/** In words. A passage grows to `usual`; what belongs together is cut only past its own size. */
const SIZE = { small: 50, usual: 200, together: 260, corpusRow: 420, procedure: 1500 };

/** A unit before it has a place in a passage. */
type Piece = Range & { block: Block; number: number; leadIn: string | null; procedure: number | null; words: number };

const sizeOf = (pieces: Piece[]) => pieces.reduce((sum, piece) => sum + piece.words, 0);

/** Text with no sentence ends, such as a transcript or Thai prose, is cut at a space. */
function bounded(text: string, { start, end }: Range): Range[] {
  const longest = 1500;
  const ranges: Range[] = [];
  while (end - start > longest) {
    const space = text.slice(start, start + longest).lastIndexOf(" ");
    const pair = /[\ud800-\udbff]/.test(text.charAt(start + longest - 1)) ? 1 : 0;
    ranges.push({ start, end: start + (space > 0 ? space : longest - pair) });
    start += space > 0 ? space + 1 : longest - pair;
  }
  return [...ranges, { start, end }];
}

function rangesOf(block: Block): Range[] {
  if (block.kind === "row" || block.kind === "code") return [{ start: 0, end: block.text.length }];
  return sentencesOf(block).flatMap((range) => bounded(block.text, range));
}

function runsOf(pieces: Piece[], startsRun: (piece: Piece, previous: Piece) => boolean): Piece[][] {
  const runs: Piece[][] = [];
  pieces.forEach((piece, index) => {
    const previous = pieces[index - 1];
    if (!previous || startsRun(piece, previous)) runs.push([]);
    runs.at(-1)?.push(piece);
  });
  return runs;
}

// What is too long for a passage is cut between top-level items, failing that between blocks, then between sentences.
const SEAMS: ((piece: Piece, previous: Piece) => boolean)[] = [
  (piece, previous) => piece.block !== previous.block && piece.block.depth === 0 && previous.block.kind !== "prose",
  (piece, previous) => piece.block !== previous.block && !/[:：]$/.test(previous.block.text),
  (_piece, previous) => !/[:：]/.test(previous.block.text.charAt(previous.end - 1)) || previous.words > SIZE.small,
  () => true,
];

function divide(pieces: Piece[], most: number, seams = SEAMS): Piece[][] {
  const [seam, ...finer] = seams;
  if (!seam || sizeOf(pieces) <= most) return [pieces];
  return runsOf(pieces, seam).flatMap((run) => divide(run, most, finer));
}

/** Joins neighbours into passages of about even length. */
function pack(parts: Piece[][]): Piece[][] {
  const total = parts.reduce((sum, part) => sum + sizeOf(part), 0);
  const even = total / Math.ceil(total / SIZE.usual);
  const packed: Piece[][] = [];
  let size = 0;
  let left = total;
  for (const part of parts) {
    const [last, words] = [packed.at(-1), sizeOf(part)];
    const small = size < SIZE.small || left < SIZE.small;
    const fits = small ? size + words <= SIZE.together || size < 15 : size + words <= SIZE.usual && size < even;
    if (last && fits && last[0]?.block.page === part[0]?.block.page) {
      last.push(...part);
      size += words;
    } else {
      packed.push([...part]);
      size = words;
    }
    left -= words;
  }
  return packed;
}

function cutSection(blocks: Block[], firstNumber: number, whole: boolean): Piece[][] {
  const leadIns = leadInsOf(blocks);
  const parts = groupsOf(blocks).flatMap((group) => {
    const members = blocks.slice(group.start, group.end);
    const isProcedure = group.procedure && wordsIn(members) <= SIZE.procedure;
    const pieces = members.flatMap((block, index) =>
      rangesOf(block).map((range) => ({
        ...range,
        block,
        number: firstNumber + group.start + index,
        leadIn: leadIns[group.start + index] ?? null,
        procedure: isProcedure ? firstNumber + group.start : null,
        words: wordCount(block.text.slice(range.start, range.end)),
      })),
    );
    if (isProcedure) return [pieces];
    // A passage names one page, so that a citation does.
    const pages = runsOf(pieces, (piece, previous) => piece.block.page !== previous.block.page);
    return pages.flatMap((page) => divide(page, SIZE.together));
  });
  return (whole ? [parts.flat()] : pack(parts)).filter((pieces) => pieces.length > 0);
}

function toPassage(pieces: Piece[], headings: string[], blocks: Block[]): PassageContent {
  const parts: RichText[] = [];
  const units: Unit[] = [];
  let length = 0;
  for (const run of runsOf(pieces, (piece, previous) => piece.block !== previous.block)) {
    const [{ block, number, start }, end] = [run[0] as Piece, (run.at(-1) as Piece).end];
    const previous = blocks[number - 1];
    const gap = previous && parts.length ? gapBefore(block, previous) : "";
    const prefix = gap + (start === 0 ? markerOf(block, previous) : "");
    const shift = length + prefix.length - start;
    const moved = <Part extends Range>(part: Part) => ({ ...part, start: part.start + shift, end: part.end + shift });
    for (const { start, end, leadIn, procedure } of run) {
      const cells = block.cells && { cells: block.cells.map(moved) };
      const kind = block.kind as Unit["kind"];
      units.push(moved({ kind, start, end, block: number, depth: block.depth, leadIn, procedure, ...cells }));
    }
    parts.push(plain(prefix), sliceRich(block, start, end));
    length = end + shift;
  }
  return { ...joinRich(parts), headings, page: pieces[0]?.block.page ?? null, units };
}

/** Cuts a document along its structure. `titleBlock` is the heading that only repeats or stands for its title. */
export function cutPassages(
  blocks: Block[],
  { titleBlock, corpusRow = false }: { titleBlock?: Block; corpusRow?: boolean } = {},
): { passages: PassageContent[]; outline: Heading[] } {
  const whole = corpusRow && wordsIn(blocks) <= SIZE.corpusRow;
  const passages: PassageContent[] = [];
  const outline: Heading[] = [];
  let path: Block[] = [];
  let start = 0;
  for (let at = 0; at <= blocks.length; at++) {
    const heading = blocks[at];
    if (heading && heading.kind !== "heading") continue;
    const headings = path.map(({ text }) => text);
    for (const pieces of cutSection(blocks.slice(start, at), start, whole)) {
      passages.push(toPassage(pieces, headings, blocks));
    }
    if (!heading) break;
    outline.push({ level: heading.depth, text: heading.text, before: passages.length });
    path = [...path.filter(({ depth }) => depth < heading.depth), ...(heading === titleBlock ? [] : [heading])];
    start = at + 1;
  }
  return { passages, outline };
}
