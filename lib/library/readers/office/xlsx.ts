import { isTag } from "domhandler";
import { Problem } from "#lib/domain/problem";
import type { SourceFile } from "../../block";
import { type Reading, textBlock } from "../../block";
import type { Cell } from "../tables/header";
import { sheetBlocks } from "../tables/sheet";
import { LEFT_OUT, Warnings } from "../warnings";
import {
  findAll,
  isOn,
  localName,
  openPackage,
  type Parts,
  partText,
  partTree,
  relationsOf,
  warnOfEmbedded,
} from "./package";
import { cellReader, eachElement } from "./xlsx-cells";

const WORKBOOK = "xl/workbook.xml";
const LAST_COLUMN = 16_384;

type Grid = (Cell | undefined)[][];
type Sheet = { name: string; path: string; read: ReturnType<typeof cellReader>; warnings: Warnings };

/** "B3" is row 2, column 1. */
function placeOf(address: string): [number, number] {
  const [, letters = "", digits] = /([A-Z]{1,3})\$?(\d{1,7})/.exec(address) ?? [];
  return [Number(digits) - 1, [...letters].reduce((column, letter) => column * 26 + letter.charCodeAt(0) - 64, 0) - 1];
}

function rangeOf(range = ""): [top: number, left: number, bottom: number, right: number] {
  return [...placeOf(range), ...placeOf(range.split(":")[1] ?? range)];
}

function mergeCells(grid: Grid, range: string, width: number): void {
  const [top, left, bottom, right] = rangeOf(range);
  const value = grid[top]?.[left];
  for (let at = top; value && at <= Math.min(bottom, grid.length - 1); at++) {
    const row = grid[at] ?? [];
    for (let column = left; column <= Math.min(right, width - 1); column++) row[column] = value;
    grid[at] = row;
  }
}

/** A range that is formatted as a table has a header, which its style makes bold. */
function markHeaders(grid: Grid, parts: Parts, path: string): void {
  for (const { type, target } of relationsOf(parts, path).values()) {
    const attribs = type === "table" ? findAll(partTree(parts, target), "table")[0]?.attribs : undefined;
    if (!attribs || attribs.headerRowCount === "0") continue;
    const [top, left, , right] = rangeOf(attribs.ref);
    for (const cell of grid[top]?.slice(left, right + 1) ?? []) if (cell) cell.bold = true;
  }
}

function gridOf(parts: Parts, { name, path, read, warnings }: Sheet): Grid {
  const grid: Grid = [];
  const [hiddenRows, hiddenColumns, merges] = [new Set<number>(), new Set<number>(), [] as string[]];
  let [top, width] = [-1, 0];
  eachElement(partText(parts, path), ["col", "row", "mergeCell"], (element) => {
    const { r, min, max, ref = "", hidden, width: columnWidth, ht } = element.attribs;
    const isHidden = isOn(hidden) || Number(columnWidth ?? ht ?? 1) === 0;
    if (localName(element) === "mergeCell") merges.push(ref);
    else if (localName(element) === "col") {
      for (let at = Number(min); isHidden && at <= Math.min(Number(max), LAST_COLUMN); at++) hiddenColumns.add(at - 1);
    } else {
      top = r ? Math.min(Number(r), 2 ** 20) - 1 : top + 1;
      if (isHidden) hiddenRows.add(top);
      let left = -1;
      for (const cell of element.children.filter(isTag)) {
        left = cell.attribs.r ? placeOf(cell.attribs.r)[1] : left + 1;
        const value = read(cell, `${name}!${cell.attribs.r ?? top + 1}`);
        if (!value.text) continue;
        if (isHidden || hiddenColumns.has(left))
          warnings.add(LEFT_OUT.hidden, `${isHidden ? "rows" : "columns"} of “${name}”`);
        grid[top] = Object.assign(grid[top] ?? [], { [left]: value });
        width = Math.max(width, left + 1);
      }
    }
  });
  for (const range of merges) mergeCells(grid, range, width);
  markHeaders(grid, parts, path);
  return Array.from(grid, (row = []) => Array.from(row).filter((_, at) => !hiddenColumns.has(at))).filter(
    (_, at) => !hiddenRows.has(at),
  );
}

/** Each sheet as it is shown, under its name. Formulas give their last saved value. */
export async function readXlsx({ bytes }: SourceFile): Promise<Reading[]> {
  const parts = openPackage(bytes, "xlsx");
  if (!parts[WORKBOOK]) throw new Problem("unreadable", "It is not an Excel file, whatever its name says.");
  const warnings = new Warnings();
  const [read, relations] = [cellReader(parts, warnings), relationsOf(parts, WORKBOOK)];
  const sheets = findAll(partTree(parts, WORKBOOK), "sheet");
  const blocks = sheets.flatMap(({ attribs }) => {
    const { name = "", state = "visible" } = attribs;
    if (state !== "visible") {
      warnings.add(LEFT_OUT.hidden, `the sheet “${name}”`);
      return [];
    }
    const id = Object.entries(attribs).find(([key]) => key.endsWith(":id"))?.[1];
    const path = relations.get(id ?? "")?.target ?? "";
    const drawings = [...relationsOf(parts, path).values()]
      .filter(({ type }) => type === "drawing")
      .map(({ target }) => target);
    warnOfEmbedded(parts, [path, ...drawings], warnings);
    const boxes = drawings.flatMap((drawing) => findAll(partTree(parts, drawing), "txBody"));
    if (boxes.some((box) => findAll(box, "t").length > 0)) warnings.add(LEFT_OUT.embedded, "text boxes");
    const tables = sheetBlocks(gridOf(parts, { name, path, read, warnings }));
    const unnamed =
      sheets.length === 1 && /^(?:sheet|tabelle|feuil|hoja|foglio|blad|planilha|лист|工作表) ?1$/i.test(name);
    return unnamed || tables.length === 0 ? tables : [textBlock("heading", name, 2), ...tables];
  });
  return [{ blocks, warnings: warnings.list() }];
}
