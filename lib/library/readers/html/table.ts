import type { Element } from "domhandler";
import { DomUtils } from "htmlparser2";
import { plain, type RichText } from "#lib/domain/text/rich-text";
import type { Block } from "../../block";
import { headerRowCount, isBoldRow, spannedRows } from "../tables/header";
import { tableBlocks } from "../tables/table";
import { childElements, hasClass, isUnread } from "./elements";
import { lineOf } from "./running-text";

const WIDEST_SPAN = 200;

const cellsOf = (row: Element) => childElements(row, "td", "th");

function rowsOf(table: Element): Element[] {
  return childElements(table, "thead", "tbody", "tfoot", "tr")
    .flatMap((part) => (part.name === "tr" ? [part] : childElements(part, "tr")))
    .filter((row) => !isUnread(row));
}

/** A table that only arranges a page: its cells are read like any other text. */
export function isLayoutTable(table: Element): boolean {
  const rows = rowsOf(table);
  if (table.attribs.role === "presentation" || rows.every((row) => cellsOf(row).length < 2)) return true;
  if (rows.some((row) => childElements(row, "th").length > 0)) return false;
  return rows.length < 3 && DomUtils.existsOne(({ name }) => /^(?:table|h[1-6])$/.test(name), table.children);
}

function countHeaderRows(table: Element, rows: Element[], grid: RichText[][]): number {
  const isHeader = (row: Element, index: number) =>
    (row.parent as Element).name === "thead" ||
    cellsOf(row).every((cell, column) => cell.name === "th" || (column === 0 && !grid[index]?.[0]?.text));
  const marked = rows.findIndex((row, index) => !isHeader(row, index));
  if (marked > 0) return Math.max(marked, spannedRows(grid));
  // Word and many editors mark no header. A first row of short labels is one, unless each row has its own.
  const [first = []] = grid;
  const labelled = rows.every((row) => cellsOf(row)[0]?.name === "th") && marked === 0;
  // AsciiDoc and reStructuredText mark a header if there is one.
  if (labelled || (hasClass(table, /tableblock/) && !isBoldRow(first))) return 0;
  const isLabel = ({ text }: RichText) => text.length <= 60 && !/[.:：]$/.test(text);
  return first.every(isLabel) || isBoldRow(first) ? headerRowCount(grid) : 0;
}

/** Rows with their column names. A value that spans rows or columns is given in each of them. */
export function htmlTableBlocks(table: Element, depth: number): Block[] {
  const rows = rowsOf(table);
  const sparse: RichText[][] = rows.map(() => []);
  rows.forEach((row, top) => {
    let left = 0;
    for (const cell of cellsOf(row)) {
      while (sparse[top]?.[left]) left++;
      const value = isUnread(cell) ? plain("") : lineOf(cell, "cell");
      const width = Math.min(Math.max(Number.parseInt(cell.attribs.colspan ?? "", 10) || 1, 1), WIDEST_SPAN);
      const height = cell.attribs.rowspan === "0" ? rows.length : Number.parseInt(cell.attribs.rowspan ?? "", 10) || 1;
      for (const covered of sparse.slice(top, top + Math.max(height, 1))) {
        for (let column = left; column < left + width; column++) covered[column] = value;
      }
      left += width;
    }
  });
  const grid = sparse.map((row) => Array.from(row, (cell) => cell ?? plain("")));
  const caption = childElements(table, "caption").map(
    (element): Block => ({ kind: "prose", depth, ...lineOf(element, "cell") }),
  );
  return [...caption.filter(({ text }) => text), ...tableBlocks(grid, countHeaderRows(table, rows, grid), depth)];
}
