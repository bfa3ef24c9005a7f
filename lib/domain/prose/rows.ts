import { type Block, makeSentence, type Sentence } from "#lib/domain/article/body";
import { joinRich, type RichText, sliceRich } from "#lib/domain/text/rich-text";

const CELL_SEPARATOR = " | ";

export function rowSentence(values: RichText[], factIds: string[]): Sentence {
  let start = 0;
  const cells = values.map(({ text }) => {
    const cell = { start, end: start + text.length };
    start = cell.end + CELL_SEPARATOR.length;
    return cell;
  });
  return { ...makeSentence(joinRich(values, CELL_SEPARATOR), factIds), cells };
}

export function cellsOf(row: Sentence): RichText[] {
  return row.cells?.map(({ start, end }) => sliceRich(row, start, end)) ?? [row];
}

/** A table's column names, padded with empty ones to its widest row. */
export function columnsOf({ columns = [], sentences }: Block): string[] {
  const length = Math.max(columns.length, ...sentences.map((row) => cellsOf(row).length));
  return Array.from({ length }, (_, index) => columns[index] ?? "");
}
