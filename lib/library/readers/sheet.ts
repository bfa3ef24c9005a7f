import { plain, type RichText } from "#lib/domain/text/rich-text";
import { type Block, textBlock } from "../block";
import { columnNames, rowBlocks } from "./table";

/** A merged cell is the same object in each of its places. */
export type SheetRow = RichText[];

const FIGURE = /^[-+(]?[$€£¥]?\s?\d[\d\s.,:/%'’-]*[$€£)]?$/;
const YEAR = /^(?:19|20)\d\d(?:-\d\d){0,2}$/;

const filled = (row: SheetRow = []) => [...new Set(row)].filter(({ text }) => text);
const isNames = (row: SheetRow) => filled(row).every(({ text }) => YEAR.test(text) || !FIGURE.test(text));
const hasMerged = (row: SheetRow) => row.some((cell, index) => cell.text && cell === row[index + 1]);

/** The header is the first row that is about as wide as the table. Above it stand a title, a date, a remark. */
function headerIndex(rows: SheetRow[]): number {
  const widths = rows.slice(0, 50).map((row) => row.filter(({ text }) => text).length);
  const wide = widths.toSorted((a, b) => a - b)[Math.floor(widths.length * 0.75)] ?? 0;
  return rows.findIndex((row, index) => {
    const width = widths[index] ?? 0;
    const isRemark = width < wide && width <= 2 && (!isNames(row) || /:$/.test(filled(row)[0]?.text ?? ""));
    return filled(row).length > 1 && width >= wide * 0.6 && !isRemark;
  });
}

const remark = (row: SheetRow) =>
  textBlock(
    "prose",
    filled(row)
      .map(({ text }) => text)
      .join(" "),
  );

function tableOf(rows: SheetRow[]): Block[] {
  const at = headerIndex(rows);
  const header = rows[at];
  if (!header) return rows.map(remark);
  const below = rows[at + 1];
  const twoRows = below && hasMerged(header) && isNames(below) && rows.length > at + 2;
  // Years may name columns; a year beside other figures is data.
  const count =
    !below ||
    filled(header).filter(({ text }) => FIGURE.test(text) && !YEAR.test(text)).length * 2 >= filled(header).length
      ? 0
      : twoRows
        ? 2
        : 1;
  const body = rowBlocks(columnNames(rows.slice(at, at + count)), rows.slice(at + count));
  return [...rows.slice(0, at).map(remark), ...body];
}

/** After an empty row, a new table begins with a title, with other columns, or with names where figures were. */
function startsTable(rows: SheetRow[], at: number, table: SheetRow[]): boolean {
  const [row = [], last = []] = [rows[at], table.at(-1)];
  if (filled(rows[at - 1]).length > 0 || filled(last).length < 2 || table.length < 2) return false;
  const titled = filled(row).length === 1;
  const header = (titled ? rows.slice(at + 1, at + 4).find((next) => filled(next).length > 0) : row) ?? [];
  if (filled(header).length < 2 || !isNames(header)) return false;
  const named = header.some(
    ({ text }, column) =>
      /\p{L}{3}/u.test(text) && table.slice(-3).filter((above) => FIGURE.test(above[column]?.text ?? "")).length >= 2,
  );
  const start = (cells: SheetRow) => cells.findIndex(({ text }) => text);
  return named || (titled && (filled(header).length !== filled(last).length || start(header) !== start(last)));
}

/** The tables of a spreadsheet or CSV file as people lay them out: with titles, empty rows and empty columns. */
export function sheetBlocks(sparse: (RichText | undefined)[][]): Block[] {
  const rows = sparse.map((row) => Array.from(row, (cell) => cell ?? plain("")));
  const tables: SheetRow[][] = [[]];
  rows.forEach((row, at) => {
    if (filled(row).length === 0) return;
    if (startsTable(rows, at, tables.at(-1) ?? [])) tables.push([]);
    tables.at(-1)?.push(row);
  });
  return tables.flatMap(tableOf);
}
