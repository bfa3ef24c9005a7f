import { endsInColon } from "#lib/domain/article/connectives";
import type { PassageContent, Unit } from "#lib/domain/library/document";
import { labelOf } from "#lib/domain/library/labels";
import type { Heading } from "#lib/domain/library/library";
import { withUnitScopes } from "#lib/domain/library/unit-scope";
import { joinRich, plain, type RichText, sliceRich } from "#lib/domain/text/rich-text";
import type { Range } from "#lib/domain/text/sentences";
import { type Block, gapBefore, markerOf } from "../block";
import { groupsOf } from "./groups";
import { leadInsOf } from "./lead-ins";
import { clipped, rangesOf, weightOf, wordsIn } from "./sizes";

/** In words. A passage grows to `usual`; what belongs together is cut only past its own size. */
const SIZE = { small: 50, usual: 200, together: 260, corpusRow: 420, procedure: 1500 };
const MOST_LEADS = 4;

/** A unit before it has a place in a passage. */
type Piece = Range & { block: Block; number: number; leadIn: string | null; procedure: number | null; words: number };

const sizeOf = (pieces: Piece[]) => pieces.reduce((sum, piece) => sum + piece.words, 0);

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
  (piece, previous) => piece.block !== previous.block && !endsInColon(previous.block.text),
  (_piece, previous) => !/[:：]/.test(previous.block.text.charAt(previous.end - 1)) || previous.words > SIZE.small,
  () => true,
];

function divide(pieces: Piece[], most: number, seams = SEAMS): Piece[][] {
  const [seam, ...finer] = seams;
  if (!seam || sizeOf(pieces) <= most) return [pieces];
  return runsOf(pieces, seam).flatMap((run) => divide(run, most, finer));
}

/** Whether a piece is a label, a lead-in or a parent item of the one after it. */
function leads({ block, end, procedure }: Piece, next: Piece): boolean {
  if (procedure !== null || block.page !== next.block.page || block.kind === "row" || block.kind === "code")
    return false;
  if (end < block.text.length) return end <= (labelOf(block)?.end ?? 0);
  if (block.kind !== "prose") return next.block.depth > block.depth;
  return endsInColon(block.text) || Boolean(labelOf(block)?.ownLine);
}

/** Moves what leads into the next part over to it, so that no passage ends on it. */
function withLeadsMoved(parts: Piece[][]): Piece[][] {
  parts.forEach((part, index) => {
    const next = parts[index + 1] ?? [];
    // A text may be nothing but labels.
    for (let moved = 0; moved < MOST_LEADS; moved++) {
      const last = part.at(-1);
      if (!last || !next[0] || last.words > SIZE.small || !leads(last, next[0])) break;
      next.unshift(...part.splice(-1));
    }
  });
  return parts.filter((part) => part.length > 0);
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
        words: weightOf(block.text.slice(range.start, range.end)),
      })),
    );
    if (isProcedure) return [pieces];
    // A passage names one page, so that a citation does.
    const pages = runsOf(pieces, (piece, previous) => piece.block.page !== previous.block.page);
    return pages.flatMap((page) => divide(page, SIZE.together));
  });
  return (whole ? [parts.flat()] : pack(withLeadsMoved(parts))).filter((pieces) => pieces.length > 0);
}

/** A row that is too long for one unit gives each of them its part of the cells. */
function cellsIn(cells: NonNullable<Unit["cells"]>, { start, end }: Range): NonNullable<Unit["cells"]> {
  return cells
    .filter((cell) => cell.start <= end && cell.end >= start)
    .map((cell) => ({
      column: clipped(cell.column),
      start: Math.max(cell.start, start),
      end: Math.min(cell.end, end),
    }));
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
      const cells = block.cells && { cells: cellsIn(block.cells, { start, end }).map(moved) };
      const labels = block.scope?.map(clipped);
      const language = block.language && { language: block.language };
      const kind = block.kind as Unit["kind"];
      units.push(
        moved({
          kind,
          start,
          end,
          block: number,
          depth: block.depth,
          leadIn,
          labels,
          procedure,
          ...cells,
          ...language,
        }),
      );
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
    const headings = path.map(({ text }) => clipped(text));
    const section = cutSection(blocks.slice(start, at), start, whole).map((pieces) =>
      toPassage(pieces, headings, blocks),
    );
    for (const passage of withUnitScopes(section)) passages.push(passage);
    if (!heading) break;
    outline.push({ level: heading.depth, text: heading.text, before: passages.length });
    path = [...path.filter(({ depth }) => depth < heading.depth), ...(heading === titleBlock ? [] : [heading])];
    start = at + 1;
  }
  return { passages, outline };
}
