import { plain } from "#lib/domain/text/rich-text";
import type { Block } from "../../block";
import { tidy } from "../inline-text";
import { columnNames, rowBlocks } from "../table";
import type { Fragment } from "./fragments";
import type { JoinLines } from "./hyphens";
import type { Line } from "./lines";

type Column = { left: number; right: number };
/** The column names of the table that a page ended with, for its rows on the next. */
export type Carried = { columns: Column[]; names: string[] };

const FIGURE = /^[-+(]?[$€£]?\d[\d\s.,]*[%)]?$/;
const YEAR = /^(?:19|20)\d\d$/;

const overlap = (a: Column, b: Column) => Math.min(a.right, b.right) - Math.max(a.left, b.left);
const hasFigures = (cells: string[]) => cells.some((cell) => FIGURE.test(cell) && !YEAR.test(cell));

/** In ems, from the last baseline of the line before. */
function gapAbove(lines: Line[], index: number): number {
  const [above, line] = [lines[index - 1], lines[index]];
  return above && line ? (line.y - above.y - (above.height ?? 0)) / line.size : Infinity;
}

/** A name that is centred over a group of columns reaches as far to its left as to its right, up to its neighbours. */
function groupNames(labels: Fragment[], columns: Column[]): string[] {
  const centre = ({ left, right }: Column) => (left + right) / 2;
  const [start, end] = [columns[0]?.right ?? 0, columns.at(-1)?.right ?? 0];
  const reachOf = (label: Fragment) => {
    const halfway = labels
      .filter((other) => other !== label)
      .map((other) => Math.abs(centre(other) - centre(label)) / 2);
    return Math.min(centre(label) - start, end - centre(label), ...halfway);
  };
  return columns.map((column) => {
    const over = labels.filter(
      (label) => overlap(label, column) > 0 || Math.abs(centre(label) - centre(column)) < reachOf(label),
    );
    return tidy(over.map(({ text }) => text).join(" "));
  });
}

/** From the fullest lines first, so that a heading which spans columns does not weld them together. */
function columnsOf(lines: Line[]): Column[] {
  const columns: Column[] = [];
  for (const { parts } of lines
    .filter((line) => line.parts.length > 1)
    .sort((a, b) => b.parts.length - a.parts.length)) {
    for (const { left, right } of parts) {
      const [only, another] = columns.filter((column) => overlap(column, { left, right }) > 0);
      if (!only) columns.push({ left, right });
      else if (!another) Object.assign(only, { left: Math.min(only.left, left), right: Math.max(only.right, right) });
    }
  }
  columns.sort((a, b) => a.left - b.left);
  // A centred name may stand clear of the values below it: a column that only the header fills joins the nearest one.
  const body = lines.slice(lines.length > 3 ? 2 : 1).flatMap(({ parts }) => parts);
  const filled = columns.filter((column) => body.some((part) => overlap(column, part) > 0));
  for (const lone of columns.filter((column) => !filled.includes(column))) {
    const [nearest] = filled.toSorted((a, b) => overlap(b, lone) - overlap(a, lone));
    const sideBySide = ({ parts }: Line) =>
      [lone, nearest].every((column) => column && parts.some((part) => overlap(column, part) > 0));
    if (!nearest || lines.some(sideBySide)) continue;
    Object.assign(nearest, { left: Math.min(nearest.left, lone.left), right: Math.max(nearest.right, lone.right) });
    columns.splice(columns.indexOf(lone), 1);
  }
  return columns;
}

/** How many lines from `start` form a table, if they do. */
export function tableLength(lines: Line[], start: number): number {
  if ((lines[start]?.parts.length ?? 0) < 2 || lines[start]?.fixedWidth) return 0;
  let end = start + 1;
  let full = lines[start] as Line;
  for (let line = lines[end]; line; line = lines[++end]) {
    const gap = gapAbove(lines, end);
    if (gap <= 0 || gap > 3.2) break;
    if (line.parts.length > 1) full = line.parts.length >= full.parts.length ? line : full;
    // A line of one part goes on only as the wrapped text of a cell, or the first of a tall row.
    else if (full.parts.filter((part) => overlap(part, line) > 0).length > 1 || line.size > full.size * 1.1) break;
    else if (
      gap > 1.5 &&
      line.left < (full.parts[0]?.right ?? 0) &&
      (lines[end + 1]?.y ?? Infinity) - line.y > line.size
    )
      break;
  }
  const rows = lines.slice(start, end).filter(({ parts }) => parts.length > 1);
  const columns = columnsOf(rows);
  // Loosely set prose and formulas have wide gaps too, but not in the same places.
  const aligned = rows.filter(({ parts }) =>
    parts.every((part) => columns.filter((column) => overlap(column, part) > 0).length === 1),
  );
  return aligned.length >= Math.max(2, rows.length * 0.6) && columns.length > 1 ? end - start : 0;
}

/** Where cells wrap, the lines of one row lie closer together than the rows do. */
function rowsOf(lines: Line[], columns: Column[]): Line[][] {
  const gaps = lines.map((_, index) => gapAbove(lines, index));
  const opens = (line: Line) => line.left < (columns[0]?.right ?? 0);
  const wrapped = gaps.filter((gap, index) => gap < 1.6 && lines[index] && !opens(lines[index]));
  const leading = Math.max(0.8, ...wrapped);
  const padded = gaps.slice(1).some((gap) => gap > leading + 0.1);
  const rows: Line[][] = [];
  lines.forEach((line, index) => {
    const gap = gaps[index] ?? 0;
    const sparse = !opens(line) || (line.parts.length < columns.length && /^[\p{Ll}(]/u.test(line.text));
    const continues = padded && wrapped.length ? gap <= leading + 0.1 : sparse && gap < 1.6;
    if (continues && rows.length && !line.height && !lines[index - 1]?.height) rows.at(-1)?.push(line);
    else rows.push([line]);
  });
  return rows;
}

function cellsOf(row: Line[], columns: Column[], join: JoinLines, spread: boolean): string[] {
  const cells = columns.map(() => "");
  const places = (part: Fragment) => {
    const overlaps = columns.map((column) => overlap(column, part));
    const best = overlaps.indexOf(Math.max(...overlaps));
    return spread ? overlaps.flatMap((amount, index) => (amount > 0 || index === best ? [index] : [])) : [best];
  };
  for (const part of row.flatMap(({ parts }) => parts)) {
    for (const index of places(part)) cells[index] = cells[index] ? join(cells[index], part.text) : part.text;
  }
  return cells.map(tidy);
}

/** A row a block. `carried` is given for a table at the top of a page. */
export function pdfTable(lines: Line[], join: JoinLines, carried?: Carried): { blocks: Block[]; carried: Carried } {
  const columns = columnsOf(lines);
  const rows = rowsOf(lines, columns);
  const grid = rows.map((row) => cellsOf(row, columns, join, false));
  const [first = [], second = []] = grid;
  const sameColumns =
    carried?.columns.length === columns.length &&
    columns.every((column, at) => overlap(column, carried.columns[at] ?? column) > 0);
  const goesOn =
    carried && sameColumns && !first.some((cell) => cell && carried.names.some((name) => name.startsWith(cell)));
  const isPairs = columns.length === 2 && /:$/.test(first[0] ?? "");
  const isHeader =
    !goesOn && !isPairs && !hasFigures(first) && first.every((cell) => cell.length < 60) && grid.length > 1;
  const spanning = first.filter(Boolean).length < second.filter(Boolean).length - 1 && !hasFigures(second);
  const count = isHeader ? (spanning ? 2 : 1) : 0;
  const headers = rows.slice(0, count).map((row) => cellsOf(row, columns, join, true));
  if (count === 2) headers[0] = groupNames(rows[0]?.flatMap(({ parts }) => parts) ?? [], columns);
  const names = goesOn ? carried.names : columnNames(headers.map((row) => row.map(plain)));
  return {
    blocks: rowBlocks(
      names,
      grid.slice(count).map((cells) => cells.map(plain)),
    ),
    carried: { columns, names },
  };
}
