import { joinRich, plain, type RichText } from "#lib/domain/text/rich-text";
import { wordCount } from "#lib/domain/text/word-count";
import type { Block } from "../../block";
import { filled, isBoldRow, isFigure, type Row } from "./header";

/** A row a block, reading "Column: value | Column: value". Empty cells are left out. */
function rowBlocks(columns: string[], rows: RichText[][], depth = 0): Block[] {
  const blocks = rows.flatMap((row): Block[] => {
    const parts: RichText[] = [];
    const cells: NonNullable<Block["cells"]> = [];
    let length = 0;
    row.forEach((value, index) => {
      const column = columns[index] ?? "";
      // A cell that spans columns is said once, unless the columns have names of their own.
      if (!value.text || (value === row[index - 1] && column === (columns[index - 1] ?? ""))) return;
      const label = `${parts.length ? " | " : ""}${column ? `${column.replace(/\s*[:：]$/, "")}: ` : ""}`;
      cells.push({ column, start: length + label.length, end: length + label.length + value.text.length });
      parts.push(plain(label), value);
      length += label.length + value.text.length;
    });
    return cells.length ? [{ kind: "row", depth, ...joinRich(parts), cells }] : [];
  });
  if (blocks[0]) blocks[0].opensTable = true;
  return blocks;
}

/** Column names from one or more header rows, such as "Storage, Free" under a spanning "Storage". */
export function columnNames(headers: RichText[][]): string[] {
  const width = Math.max(0, ...headers.map((row) => row.length));
  return Array.from({ length: width }, (_, index) =>
    [
      ...new Set(
        headers.map((row) => row[index]?.text).filter((name) => name && (name !== "-" || headers.length === 1)),
      ),
    ].join(", "),
  );
}

const isBanner = (row: Row) => row.length > 1 && row.every((cell) => cell === row[0]);
const isLone = (row: Row = []) => filled(row).length === 1 && !isFigure(filled(row)[0]);

/**
 * The rows that introduce those below them: one cell across the table, or a cell on its own. Since that may also
 * be a row without values, it must be bold, or one of several of which the first opens the table.
 */
function sectionRows(body: Row[]): Set<Row> {
  const lone = body.filter((row, at) => isLone(row) && filled(body[at + 1]).length > 1);
  const regular = lone.length > 1 && lone[0] === body[0];
  const plainLabels = body.some((row) => filled(row).length > 1 && !isBoldRow(row.slice(0, 1)));
  const marked = lone.filter((row) => regular || (plainLabels && row[0]?.text && isBoldRow(row)));
  return new Set([...body.filter((row) => isBanner(row) && row[0]?.text), ...marked]);
}

const labelBlock = ([{ text, spans } = plain("")]: Row, depth: number): Block[] =>
  text ? [{ kind: "prose", depth, text, spans }] : [];

/** The rows below a header. A row that opens a section is a line of its own, and the scope of those after it. */
export function namedRows(columns: string[], body: Row[], depth = 0): Block[] {
  const sections = sectionRows(body);
  const parts: { label: Row; rows: Row[] }[] = [{ label: [], rows: [] }];
  for (const row of body) {
    if (sections.has(row)) parts.push({ label: filled(row), rows: [] });
    else parts.at(-1)?.rows.push(row);
  }
  return parts.flatMap(({ label, rows }) => {
    const name = label[0]?.text.replace(/\s*[:：]$/, "") ?? "";
    // A sentence across the table is a remark, and no label.
    const scope = name && wordCount(name) <= 12 && !/[.。]$/.test(name) ? { scope: [name] } : {};
    return [...labelBlock(label, depth), ...rowBlocks(columns, rows, depth).map((row) => ({ ...row, ...scope }))];
  });
}

/** A table whose spans are expanded, so that a spanning cell is the same object in each of its places. */
export function tableBlocks(grid: Row[], headerRows: number, depth = 0): Block[] {
  const head = grid.slice(0, headerRows);
  const names = head.filter((row) => !isBanner(row));
  // A long table may say its header again.
  const isHeader = (row: Row) =>
    names.some((cells) => cells.length > 1 && cells.every(({ text }, at) => text === row[at]?.text));
  const blocks = namedRows(
    columnNames(names),
    grid.slice(headerRows).filter((row) => !isHeader(row)),
    depth,
  );
  if (blocks.length === 0 && headerRows > 0) return tableBlocks(grid, 0, depth);
  return [...head.filter(isBanner).flatMap((row) => labelBlock(row, depth)), ...blocks];
}
