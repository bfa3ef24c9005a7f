import Papa from "papaparse";
import { Problem } from "#lib/domain/problem";
import { plain } from "#lib/domain/text/rich-text";
import type { Reading, SourceFile } from "../block";
import { decode } from "./decode";
import { tidy } from "./inline-text";
import { sheetBlocks } from "./tables/sheet";
import { textBlocks } from "./text";

const SEPARATORS = ["\t", ";", ",", "|"];
const HEADER_WITHIN = 20;

/** The one that cuts most rows alike. Papa's own guess is thrown by a title above the header, and by decimal commas. */
function separatorOf(text: string): string {
  const scores = SEPARATORS.map((delimiter) => {
    const { data, errors } = Papa.parse<string[]>(text.slice(0, 500_000), {
      delimiter,
      preview: 50,
      skipEmptyLines: true,
    });
    const widths = Map.groupBy(
      data.filter((row) => row.length > 1),
      (row) => row.length,
    );
    const alike = Math.max(0, ...[...widths].map(([width, rows]) => rows.length + width / 1000));
    // In a file of one column, some sentences have commas.
    return alike * 2 < data.length && alike < 3 ? 0 : alike - errors.length / 2;
  });
  const best = Math.max(...scores);
  return best > 0 ? (SEPARATORS[scores.indexOf(best)] ?? ",") : "\t";
}

export function parseRows(source: string): string[][] {
  // Excel's way to name the separator.
  const hint = /^"?sep=(.)"?.*\n/i.exec(source);
  const text = source.slice(hint?.[0].length);
  const delimiter = hint?.[1] ?? separatorOf(text);
  // People type a space after the separator, and a quote after that space would not count as one.
  const typed = new RegExp(`"(?:[^"]|"")*"|(?<=[${delimiter}]) +(?=")`, "g");
  const trimmed = text.includes(`${delimiter} "`) ? text.replace(typed, (match) => match.trimStart()) : text;
  const { data, errors } = Papa.parse<string[]>(trimmed, { delimiter, newline: "\n" });
  const unclosed = errors.find(({ type }) => type === "Quotes");
  if (!unclosed) return data;
  // Tab-separated files often have no quoting at all, so a quote in them is just a quote.
  if (delimiter === "\t") return text.split("\n").map((line) => line.split("\t"));
  const row = (unclosed.row ?? 0) + 1;
  throw new Problem(
    "unreadable",
    `Row ${row} has a quotation mark that is never closed. Close it, or write it twice ("").`,
  );
}

/** Stanford's corpus format: a document a row, with `url` as its origin. */
function corpusOf(rows: string[][], names: string[], firstRow: number): Reading[] {
  const byOrigin = new Map<string, Reading>();
  const leftOut: Reading[] = [];
  rows.forEach((row, index) => {
    if (!row.some((cell) => cell.trim())) return;
    const field = (name: string) => row[names.indexOf(name)]?.trim() ?? "";
    const [origin, blocks] = [field("url"), textBlocks(field("content"))];
    const known = byOrigin.get(origin);
    if (!origin || blocks.length === 0) {
      leftOut.push({
        origin: `row ${firstRow + index}`,
        blocks: [],
        warnings: [`It has no ${origin ? "content" : "url"}.`],
      });
    } else if (known) {
      // A long page is often exported as several rows with one address.
      const seen = new Set(known.blocks.map(({ text }) => text));
      known.blocks.push(...blocks.filter(({ text }) => !seen.has(text)));
    } else {
      const url = /^https?:\/\//i.test(origin) ? origin : "";
      byOrigin.set(origin, { origin, url, blocks, title: tidy(field("title")) || undefined });
    }
  });
  return [...byOrigin.values(), ...leftOut];
}

export async function readCsv(file: SourceFile): Promise<Reading[]> {
  const rows = parseRows(decode(file));
  const headers = rows.slice(0, HEADER_WITHIN).map((row) => row.map((cell) => tidy(cell).toLowerCase()));
  const at = headers.findIndex((names) => names.includes("content") && names.includes("url"));
  if (at >= 0) return corpusOf(rows.slice(at + 1), headers[at] ?? [], at + 2);
  // Excel writes ="007" to keep a leading zero.
  return [{ blocks: sheetBlocks(rows.map((row) => row.map((cell) => plain(tidy(cell).replace(/^="(.*)"$/, "$1"))))) }];
}
