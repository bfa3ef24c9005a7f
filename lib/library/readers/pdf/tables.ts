import { plain } from "#lib/domain/text/rich-text";
import type { Block } from "../../block";
import { tidy } from "../inline-text";
import { arePairs, type Row } from "../tables/header";
import { columnNames, namedRows } from "../tables/table";
import type { Fragment } from "./fragments";
import type { JoinLines } from "./hyphens";
import type { Line } from "./lines";

type Column = { left: number; right: number };
/** The column names of the table that a page ended with, for its rows on the next. */
export type Carried = { columns: Column[]; names: string[]; last: string[] };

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

/** A short line between rows, such as "Europe", that stands as far from them as they do from each other. */
function isSection(lines: Line[], at: number): boolean {
  const [line, next] = [lines[at], lines[at + 1]];
  if (!line || !next || at === 0 || line.parts.length > 1 || !/^\p{Lu}.{0,50}[^.]$/u.test(line.text)) return false;
  const [above, below] = [gapAbove(lines, at), gapAbove(lines, at + 1)];
  const staysLeft = line.right < (next.parts[1]?.left ?? 0) || line.left > next.left + line.size;
  const standsApart =
    (staysLeft && above > 1.5 && above > below * 0.85) || (line.font !== next.parts[0]?.font && line.font !== "");
  const hasValues = next.parts.slice(1).some(({ text }) => /^[$€£]?\d/.test(text) && !YEAR.test(text));
  return standsApart && hasValues && below < 3.2 && line.size < next.size * 1.1;
}

/** Whether a page's first line is a row of the table that the page before ended with. */
export const carriesOn = ({ parts }: Line, { columns }: Carried): boolean =>
  parts.length === columns.length && parts.every((part, at) => overlap(part, columns[at] ?? part) > 0);

/** How many lines from `start` form a table, if they do. */
export function tableLength(lines: Line[], start: number): number {
  if ((lines[start]?.parts.length ?? 0) < 2 || lines[start]?.fixedWidth) return 0;
  let end = start + 1;
  let full = lines[start] as Line;
  for (let line = lines[end]; line; line = lines[++end]) {
    const gap = gapAbove(lines, end);
    if (gap <= 0 || gap > 3.2) break;
    if (line.parts.length > 1) full = line.parts.length >= full.parts.length ? line : full;
    else if (isSection(lines, end) && lines[end + 1]?.parts.length === full.parts.length) continue;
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
    // All but the first column: the row below a cell that spans rows, or a header's second row.
    const isWhole =
      line.parts.length > 1 &&
      line.parts.length === columns.length - 1 &&
      !opens(line) &&
      !/^[\p{Ll}(]/u.test(line.text) &&
      (rows.length > 1 || line.parts.length >= (lines[0]?.parts.length ?? 0));
    const isApart = isWhole || isSection(lines, index) || isSection(lines, index - 1);
    if (continues && !isApart && rows.length && !line.height && !lines[index - 1]?.height) rows.at(-1)?.push(line);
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

/** A cell that spans rows is given in each. A row with nothing in its first column belongs to the label above it. */
function withSpansFilled(grid: string[][], rows: Line[][], columns: Column[], above: string[]): string[][] {
  const spanned = columns.map((_, at) => (at === 0 ? (above[0] ?? "") : ""));
  return grid.map((cells, index) => {
    const parts = rows[index]?.flatMap((line) => line.parts) ?? [];
    const isFull = cells.slice(1).every((cell, at) => cell || spanned[at + 1]);
    return columns.map((column, at) => {
      const spans = at === 0 || parts.some((part) => part.spansRows && overlap(part, column) > 0);
      if (cells[at]) spanned[at] = spans ? cells[at] : "";
      return cells[at] || (at > 0 || isFull ? (spanned[at] ?? "") : "");
    });
  });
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
  const fontAt = (row: number, column: number) => rows.at(row)?.[0]?.parts[column]?.font;
  const isStressed = fontAt(0, 1) !== fontAt(-1, 1);
  const styled = grid.map((cells, row) =>
    cells.map((cell, at) => ({ ...plain(cell), bold: fontAt(row, at) !== fontAt(-1, 1) })),
  );
  const isPairs = columns.length === 2 && (/:$/.test(first[0] ?? "") || (!isStressed && arePairs(styled)));
  const isHeader =
    !goesOn && !isPairs && !hasFigures(first) && first.every((cell) => cell.length < 60) && grid.length > 1;
  const groups =
    first.filter(Boolean).length < second.filter(Boolean).length - 1 ||
    (!second[0] && first.includes("") && grid.length > 2);
  const spanning = groups && !hasFigures(second);
  const count = isHeader ? (spanning ? 2 : 1) : 0;
  const headers = rows
    .slice(0, count)
    .map((row, at) => cellsOf(row, columns, join, at === 0 || second.filter(Boolean).length < columns.length - 1));
  if (count === 2) headers[0] = groupNames(rows[0]?.flatMap(({ parts }) => parts) ?? [], columns);
  const names = goesOn ? carried.names : columnNames(headers.map((row) => row.map(plain)));
  const body = !names[0]
    ? grid.slice(count)
    : withSpansFilled(grid.slice(count), rows.slice(count), columns, carried && sameColumns ? carried.last : []);
  const cells = body.map((texts, at): Row => {
    const [line] = rows[count + at] ?? [];
    return line && isSection(lines, lines.indexOf(line))
      ? Array(columns.length).fill(plain(tidy(line.text)))
      : texts.map(plain);
  });
  return { blocks: namedRows(names, cells), carried: { columns, names, last: body.at(-1) ?? [] } };
}
