import { Parser } from "htmlparser2";
import readExcelFile from "read-excel-file/node";
import { Problem } from "#lib/domain/problem";
import { plain, type RichText } from "#lib/domain/text/rich-text";
import type { SourceFile } from "../../block";
import { type Reading, textBlock } from "../../block";
import { tidy } from "../inline-text";
import { sheetBlocks } from "../sheet";
import { findAll, openPackage, type Parts, partText, partTree, relationsOf } from "./package";

const WORKBOOK = "xl/workbook.xml";
const BUILT_IN_FORMATS: Record<string, string> = { 5: "$0", 6: "$0", 7: "$0.00", 8: "$0.00", 9: "0%", 10: "0.00%" };
const DAY = 86_400_000;

/** Each cell style's number format. */
function numberFormats(parts: Parts): string[] {
  const styles = partTree(parts, "xl/styles.xml");
  const own = new Map(findAll(styles, "numFmt").map(({ attribs }) => [attribs.numFmtId, attribs.formatCode]));
  return findAll(findAll(styles, "cellXfs")[0], "xf").map(
    ({ attribs: { numFmtId = "" } }) => own.get(numFmtId) ?? BUILT_IN_FORMATS[numFmtId] ?? "",
  );
}

/** "B3" is row 2, column 1. */
function placeOf(address: string): [number, number] {
  const [, letters = "", digits] = /([A-Z]+)(\d+)/.exec(address) ?? [];
  return [Number(digits) - 1, [...letters].reduce((column, letter) => column * 26 + letter.charCodeAt(0) - 64, 0) - 1];
}

/** What the values alone do not tell: 0.15 may be 15%, and an empty cell may be part of a merged one. */
function layoutOf(xml: string, formats: string[]): { formatAt: Map<string, string>; merges: string[] } {
  const formatAt = new Map<string, string>();
  const merges: string[] = [];
  const onopentag = (name: string, { r, s, ref }: Record<string, string>) => {
    const format = /(?:^|:)c$/.test(name) && formats[Number(s)];
    if (format && r) formatAt.set(placeOf(r).join(), format);
    if (name.endsWith("mergeCell") && ref) merges.push(ref);
  };
  new Parser({ onopentag }, { xmlMode: true }).end(xml);
  return { formatAt, merges };
}

/** A number keeps its digits, without the grouping that differs by country, and gains its unit. */
function numberText(value: number, format: string): string {
  const [positive = ""] = format
    .replace(/\[\$([^\]-]*)[^\]]*\]/g, '"$1"')
    .replace(/\[[^\]]*\]|[_*].|\\/g, "")
    .split(";");
  const exact = (figure: number) => String(Number(figure.toPrecision(15)));
  const [, before = "", digits = "", after = ""] =
    /^((?:"[^"]*"|[^0#?"])*)([0#?][0#?,. ]*?)((?:"[^"]*"|[^0#?"])*)$/.exec(positive) ?? [];
  const percent = after.replace(/"[^"]*"/g, "").includes("%");
  const figure = exact(percent ? value * 100 : value);
  // A computed value such as 33.333333 is given as the sheet shows it.
  const shown =
    digits && /\.\d{5}/.test(figure) ? Number(figure).toFixed(digits.split(".")[1]?.trim().length ?? 0) : figure;
  return `${before}${/^0+$/.test(digits) ? shown.padStart(digits.length, "0") : shown}${after}`.replaceAll('"', "");
}

function cellText(value: unknown, format = ""): string {
  if (typeof value === "number") return numberText(value, format);
  if (typeof value === "boolean") return value ? "TRUE" : "FALSE";
  if (!(value instanceof Date)) return String(value ?? "");
  const [date = "", time = ""] = new Date(Math.round(value.getTime() / 1000) * 1000).toISOString().split(/[T.]/);
  const clock = time.replace(/:00$/, "");
  if (value.getUTCFullYear() < 1900) return clock;
  return value.getTime() % DAY === 0 ? date : `${date} ${clock}`;
}

function mergeCells(grid: RichText[][], range: string): void {
  const [[top, left], [bottom, right]] = [placeOf(range), placeOf(range.split(":")[1] ?? range)];
  const value = grid[top]?.[left];
  if (value) for (const row of grid.slice(top, bottom + 1)) row.fill(value, left, right + 1);
}

/** Each sheet that is not hidden, under its name. Formulas give their last saved value. */
export async function readXlsx({ bytes }: SourceFile): Promise<Reading[]> {
  const parts = openPackage(bytes, "xlsx");
  if (!parts[WORKBOOK]) throw new Problem("unreadable", "It is not an Excel file, whatever its name says.");
  const [formats, relations] = [numberFormats(parts), relationsOf(parts, WORKBOOK)];
  const listed = new Map(findAll(partTree(parts, WORKBOOK), "sheet").map(({ attribs }) => [attribs.name, attribs]));
  const blocks = (await readExcelFile(Buffer.from(bytes))).flatMap(({ sheet, data }) => {
    const { state = "visible", "r:id": id = "" } = listed.get(sheet) ?? {};
    if (state !== "visible") return [];
    const { formatAt, merges } = layoutOf(partText(parts, relations.get(id)?.target ?? ""), formats);
    const grid = data.map((row, top) =>
      row.map((value, left) => plain(tidy(cellText(value, formatAt.get(`${top},${left}`))))),
    );
    for (const range of merges) mergeCells(grid, range);
    const tables = sheetBlocks(grid);
    const unnamed =
      listed.size === 1 && /^(?:sheet|tabelle|feuil|hoja|foglio|blad|planilha|лист|工作表) ?1$/i.test(sheet);
    return unnamed || tables.length === 0 ? tables : [textBlock("heading", sheet, 2), ...tables];
  });
  return [{ blocks }];
}
