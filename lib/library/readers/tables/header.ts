import type { RichText } from "#lib/domain/text/rich-text";
import { isBold } from "../../block";

/** A merged cell is the same object in each of its places. `bold` is for formats whose text has no spans. */
export type Cell = RichText & { bold?: boolean };
export type Row = Cell[];

const FIGURE = /^[-+(]?[$€£¥]?\s?\d[\d\s.,:/%'’-]*[$€£)]?$/;
const YEAR = /^(?:19|20)\d\d(?:-\d\d){0,2}$/;

export const filled = (row: Row = []): Row => [...new Set(row)].filter(({ text }) => text);

export const isFigure = (cell: Cell | undefined): boolean => FIGURE.test(cell?.text ?? "");

/** Years may name columns, and other figures are values. */
const isValue = (cell: Cell) => isFigure(cell) && !YEAR.test(cell.text);

export const isNames = (row: Row): boolean => !filled(row).some(isValue);

export const isBoldRow = (row: Row = []): boolean =>
  filled(row).length > 0 && filled(row).every((cell) => cell.bold || isBold(cell));

/** What kind of value it is: "30 days" and "60 days" are alike, and so are any two without a digit. */
const shapeOf = (cell: Cell | undefined) =>
  /\d/.test(cell?.text ?? "") ? (cell?.text ?? "").replace(/\d[\d.,]*/g, "0").replace(/s\b/g, "") : "words";

/** A label and its value in each row, as in a form or a summary of terms. */
export function arePairs(rows: Row[]): boolean {
  const [label, value] = filled(rows[0]);
  const pairs = rows.map(filled).filter((row) => row.length > 1);
  if (!label || !value || pairs.some((row) => row.length > 2)) return false;
  if (pairs.every(([name]) => name && (isBoldRow([name]) || /[:：]$/.test(name.text))) && !isBoldRow([value]))
    return true;
  if (/^[$€£¥]?\d|@|^https?:|^(?:yes|no|true|false)$/i.test(value.text)) return !YEAR.test(value.text);
  // Under a column's name stand values of one kind, unless that name is one which fits anything.
  if (/\b(?:values?|details?|description|notes?|answer|default|limits?|wert|valeur|valor)\b/i.test(value.text))
    return false;
  const shapes = pairs.map(([, cell]) => shapeOf(cell));
  const short = pairs.every(([, cell]) => (cell?.text.length ?? 0) <= 30);
  const alike = Math.max(
    ...[...Map.groupBy(shapes.slice(1, 50), (shape) => shape).values()].map(({ length }) => length),
  );
  return short && new Set(shapes).size >= 3 && alike === 1;
}

function hasHeader(rows: Row[]): boolean {
  const [first = [], second] = rows;
  if (!second) return false;
  if (isBoldRow(first) && rows.slice(1, 4).some((row) => filled(row).length > 1 && !isBoldRow(row))) return true;
  if (arePairs(rows) || filled(first).filter(isValue).length * 2 >= filled(first).length) return false;
  // A value above others of its kind names no column, unless the row is a scale such as "1 kg, 2 kg".
  const repeats = (cell: Cell, at: number) =>
    /^[$€£¥]?\d/.test(cell.text) &&
    !YEAR.test(cell.text) &&
    cell !== second[at] &&
    shapeOf(cell) === shapeOf(second[at]);
  return !first.some(repeats);
}

/** How many rows the cells of the first row reach down. */
export function spannedRows(rows: Row[]): number {
  const [first = []] = rows;
  const count = rows.findIndex((row) => !row.some((cell, at) => cell.text && cell === first[at]));
  return Math.max(1, count);
}

/** Whether a row divides the columns that the row above it groups. */
function divides(above: Row, row: Row): boolean {
  const grouped = above.some((cell, at) => cell.text && cell === above[at + 1] && row[at] !== row[at + 1]);
  return grouped && isNames(row) && filled(row).length > 1;
}

/** A row of nothing but units, such as "$" or "(days)", over columns of figures. */
function isUnits(row: Row = [], below: Row[]): boolean {
  const isUnit = (cell: Cell, at: number) =>
    /^[([]?\D{1,6}[)\]]?$/.test(cell.text) && (cell.text === "-" || below.some((values) => isFigure(values[at])));
  return filled(row).length > 0 && !row[0]?.text && row.every((cell, at) => !cell.text || isUnit(cell, at));
}

/** How many of a table's first rows name its columns, where the file does not say. A row across the table may head them. */
export function headerRowCount(rows: Row[]): number {
  const [first = [], ...rest] = rows;
  if (first.length > 1 && first.every((cell) => cell === first[0]) && rest.length > 1) return 1 + headerRowCount(rest);
  if (!hasHeader(rows)) return 0;
  let count = Math.min(spannedRows(rows), 3);
  while (count < 3 && rows.length > count + 1 && divides(rows[count - 1] ?? [], rows[count] ?? [])) count++;
  return isUnits(rows[count], rows.slice(count + 1, count + 4)) ? count + 1 : count;
}
