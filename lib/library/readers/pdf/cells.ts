import type { Fragment } from "./fragments";
import type { JoinLines } from "./hyphens";

export const MARKER_ALONE = /^(?:[•◦▪▫■●○‣–*o-]|\(?(?:\d{1,3}|[a-z]|[ivx]+)[.)]|\d+(?:\.\d+)*)$/;

const rightOf = (cell: Fragment[]) => Math.max(...cell.map(({ right }) => right));

function isBelow(lower: Fragment, upper: Fragment, ems: number): boolean {
  const gap = (lower.y - upper.y) / lower.size;
  return gap > 0.6 && gap < ems && lower.left < upper.right && lower.right > upper.left;
}

/** The cells of the row in which the fragment at `at` ends the first cell. Its lines from `from` on may be that cell's. */
function rowAt(drawn: Fragment[], at: number, from: number): { start: number; end: number; cells: Fragment[][] } {
  const cells = [drawn.slice(at, at + 1)];
  let end = at + 1;
  for (let next = drawn[end]; next; next = drawn[++end]) {
    const [cell = [], before] = [cells.at(-1), cells.at(-2)];
    const last = cell.at(-1) as Fragment;
    if (next.left > rightOf(cell) && next.y < last.y + next.size * 6) cells.push([next]);
    else if (before && next.left > rightOf(before) && isBelow(next, last, 2.2)) cell.push(next);
    else break;
  }
  const [first = [], second = []] = cells;
  let start = at;
  for (let above = drawn[start - 1]; above && start > from && second[0]; above = drawn[--start - 1]) {
    if (above.right > second[0].left || !isBelow(first[0] as Fragment, above, above.y > second[0].y - 1 ? 2.2 : 1.45))
      break;
    first.unshift(above);
  }
  return { start, end, cells };
}

/** A cell that spans rows is drawn with the first of them, but centred over all, so it ends below its neighbours. */
function spanningCells(cells: Fragment[][], next: Fragment | undefined): Fragment[][] {
  const top = Math.min(...cells.flat().map(({ y }) => y));
  const isLow = ([first]: Fragment[]) => Boolean(first && first.y > top + first.size * 0.45);
  const level = cells.filter((cell) => !isLow(cell));
  const foot = Math.max(...level.flat().map(({ y, size }) => y + size * 0.45));
  const low = cells.filter((cell) => (cell[0]?.y ?? 0) > foot);
  const goesOn = next && level.length > 1 && level.some((cell) => isBelow(next, cell.at(-1) as Fragment, 3.2));
  // The corner of a header, beside a name that is centred over the next row's.
  const [[corner] = [], [name] = []] = cells;
  const isCorner =
    next &&
    corner &&
    name &&
    cells.length === 2 &&
    next.left > corner.right &&
    next.left < name.left &&
    corner.y > foot &&
    Math.abs(next.y + name.y - 2 * corner.y) < corner.size * 0.3;
  return goesOn || isCorner ? low : [];
}

/**
 * Word processors and browsers draw a table cell by cell. So the drawing order tells which lines are one cell, and which
 * cells one row, however they are aligned. Each such cell becomes one fragment, on its row's first line.
 */
export function withCellsJoined(drawn: Fragment[], join: JoinLines): Fragment[] {
  const result: Fragment[] = [];
  let done = 0;
  for (let at = 0; at < drawn.length; at++) {
    const { start, end, cells } = rowAt(drawn, at, done);
    const isListItem = cells.length === 2 && MARKER_ALONE.test(cells[0]?.at(-1)?.text ?? "");
    if (cells.length < 2 || isListItem) continue;
    const spanning = spanningCells(cells, drawn[end]);
    const baselines = cells
      .filter((cell) => !spanning.includes(cell))
      .flat()
      .map(({ y }) => y);
    const wraps = cells.some((cell) => cell.length > 1);
    const row = cells.map((cell) => ({
      ...(cell[0] as Fragment),
      text: cell.map(({ text }) => text).reduce(join),
      left: Math.min(...cell.map(({ left }) => left)),
      right: rightOf(cell),
      y: Math.min(...baselines),
      height: Math.max(...baselines) - Math.min(...baselines),
      spansRows: spanning.includes(cell),
    }));
    result.push(...drawn.slice(done, start), ...(wraps || spanning.length > 0 ? row : cells.flat()));
    done = end;
    at = end - 1;
  }
  return [...result, ...drawn.slice(done)];
}
