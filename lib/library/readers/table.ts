import { joinRich, plain, type RichText } from "#lib/domain/text/rich-text";
import type { Block } from "../block";

/** A row a block, reading "Column: value | Column: value". Empty cells are left out. */
export function rowBlocks(columns: string[], rows: RichText[][], depth = 0): Block[] {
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
    [...new Set(headers.map((row) => row[index]?.text).filter(Boolean))].join(", "),
  );
}

/** A table whose spans are expanded, so that a spanning cell is the same object in each of its places. */
export function tableBlocks(grid: RichText[][], headerRows: number, depth = 0): Block[] {
  const isBanner = (row: RichText[]) => row.length > 1 && row.every((cell) => cell === row[0]);
  const columns = columnNames(grid.slice(0, headerRows).filter((row) => !isBanner(row)));
  const blocks: Block[][] = [];
  let rows: RichText[][] = [];
  grid.forEach((row, index) => {
    // A row of one cell across the table introduces the rows below it.
    if (isBanner(row) && row[0]?.text) {
      blocks.push(rowBlocks(columns, rows, depth), [{ kind: "prose", depth, ...row[0] }]);
      rows = [];
    } else if (index >= headerRows) rows.push(row);
  });
  const all = [...blocks, rowBlocks(columns, rows, depth)].flat();
  return all.length || !headerRows ? all : tableBlocks(grid, 0, depth);
}
