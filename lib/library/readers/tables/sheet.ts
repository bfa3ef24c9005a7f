import { plain } from "#lib/domain/text/rich-text";
import { type Block, textBlock } from "../../block";
import { type Cell, filled, headerRowCount, isBoldRow, isFigure, isNames, type Row } from "./header";
import { tableBlocks } from "./table";

const widthOf = (rows: Row[]) => rows.reduce((most, row) => Math.max(most, row.length), 0);

/** The header is the first row that is about as wide as the table. Above it stand a title, a date, a remark. */
function headerIndex(rows: Row[]): number {
  const widths = rows.slice(0, 50).map((row) => row.filter(({ text }) => text).length);
  const wide = widths.toSorted((a, b) => a - b)[Math.floor(widths.length * 0.75)] ?? 0;
  return rows.findIndex((row, index) => {
    const width = widths[index] ?? 0;
    const isRemark = width < wide && width <= 2 && (!isNames(row) || /:$/.test(filled(row)[0]?.text ?? ""));
    return filled(row).length > 1 && (width >= wide * 0.6 || groupsColumns(rows.slice(index, index + 3))) && !isRemark;
  });
}

/** Without merged cells, as in a CSV file, a group's name stands over the first of its columns. */
function groupsColumns([above = [], names = [], values = []]: Row[]): boolean {
  const isGap = (at: number) => !above[at]?.text && Boolean(names[at]?.text);
  const grouped = names.some((_, at) => at > 0 && isGap(at) && above[at - 1]?.text && names[at - 1]?.text);
  const first = values.findIndex(({ text }) => text);
  return grouped && isNames(above) && isNames(names) && !isNames(values) && !(above[first]?.text && names[first]?.text);
}

const remark = (row: Row) =>
  textBlock(
    "prose",
    filled(row)
      .map(({ text }) => text)
      .join(" "),
  );

function tableOf(rows: Row[]): Block[] {
  const at = headerIndex(rows);
  if (at < 0) return rows.map(remark);
  const below = rows.slice(at);
  const used = [...Array(widthOf(below)).keys()].filter((column) => below.some((row) => row[column]?.text));
  const grid = below.map((row) => used.map((column) => row[column] ?? plain("")));
  const [above = [], names = []] = grid;
  if (groupsColumns(grid)) {
    for (const [column, cell] of above.entries()) {
      if (!cell.text && names[column]?.text && names[column - 1]?.text) above[column] = above[column - 1] ?? cell;
    }
  }
  return [...rows.slice(0, at).map(remark), ...tableBlocks(grid, headerRowCount(grid))];
}

/** After an empty row, a new table begins with a bold header, with other columns, or with names where figures were. */
function startsTable(rows: Row[], at: number, table: Row[]): boolean {
  const [row = [], last = []] = [rows[at], table.at(-1)];
  const apart = filled(rows[at - 1]).length === 0;
  if (filled(last).length < 2 || table.length < 2) return false;
  const titled = filled(row).length === 1;
  const header = (titled ? rows.slice(at + 1, at + 4).find((next) => filled(next).length > 0) : row) ?? [];
  if (filled(header).length < 2 || !isNames(header)) return false;
  const next = rows[rows.indexOf(header, at) + 1];
  const stressed = isBoldRow(header) && !isBoldRow(last) && filled(next).length > 1 && !isBoldRow(next);
  const named = header.some(
    ({ text }, column) =>
      /\p{L}{3}/u.test(text) && table.slice(-3).filter((above) => isFigure(above[column])).length >= 2,
  );
  if (!apart) return stressed && named;
  // Or with a name that has figures below it, where there were words.
  const heads = header.some(
    ({ text }, column) =>
      text &&
      isFigure(next?.[column]) &&
      table.slice(-3).every((above) => above[column]?.text && !/\d/.test(above[column].text)),
  );
  const start = (cells: Row) => cells.findIndex(({ text }) => text);
  const reshaped = filled(header).length !== filled(last).length || start(header) !== start(last);
  return stressed || named || heads || (titled && reshaped);
}

function stacked(rows: Row[]): Row[][] {
  const tables: Row[][] = [[]];
  rows.forEach((row, at) => {
    if (filled(row).length === 0) return;
    if (startsTable(rows, at, tables.at(-1) ?? [])) tables.push([]);
    tables.at(-1)?.push(row);
  });
  return tables;
}

/** An empty column parts two tables if each side has two columns, and the right one labels its own rows. */
function sideBySide(rows: Row[]): Row[][] {
  const wide = rows.filter((row) => filled(row).length > 1);
  const used = [...Array(widthOf(wide)).keys()].map((column) => wide.some((row) => row[column]?.text));
  const edge = used.findIndex((isUsed, column) => {
    if (!isUsed || used[column - 1] || !used[column + 1] || used.slice(0, column).filter(Boolean).length < 2)
      return false;
    const labels = wide.flatMap((row) => filled(row.slice(column, column + 1)));
    const sides = (row: Row) => [row.slice(0, column), row.slice(column)].filter((side) => filled(side).length).length;
    return labels.filter(isFigure).length * 2 < labels.length || wide.some((row) => sides(row) < 2);
  });
  if (edge < 0) return [rows];
  // A title that is merged across both stays with the left.
  const right = rows.map((row) => row.slice(edge).map((cell) => (cell === row[edge - 1] ? plain("") : cell)));
  return [rows.map((row) => row.slice(0, edge)), ...sideBySide(right)];
}

/** The tables of a spreadsheet or CSV file as people lay them out: with titles, empty rows and empty columns. */
export function sheetBlocks(sparse: (Cell | undefined)[][]): Block[] {
  const rows = Array.from(sparse, (row = []) => Array.from(row, (cell) => cell ?? plain("")));
  return sideBySide(rows).flatMap(stacked).flatMap(sideBySide).flatMap(stacked).flatMap(tableOf);
}
