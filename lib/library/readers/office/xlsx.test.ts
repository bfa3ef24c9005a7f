import { expect, test } from "vitest";
import { zipOf } from "#e2e/fakes/files";
import { linesOf } from "#e2e/fakes/reading";

const FORMATS = [
  "General",
  "0%",
  '"$"#,##0.00',
  "yyyy-mm-dd",
  "00000",
  "#,##0.0 [$€-407]",
  "[h]:mm",
  "[mm]:ss",
  "h:mm",
  '0.0,"k"',
  "0;(0);-",
  "# ?/?",
  "0.0E+00",
  "mmm yyyy",
  ";;;",
];
const RELATION = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

type Cell = string | number | [value: number, format: string];
type Sheet = {
  name: string;
  rows: Cell[][];
  merges?: string[];
  hiddenRow?: number;
  hiddenColumn?: number;
  hidden?: boolean;
};

function cellXml(cell: Cell, address: string): string {
  if (typeof cell === "string" && cell.startsWith("<")) return `<c r="${address}" ${cell.slice(1)}</c>`;
  if (typeof cell === "string") return cell && `<c r="${address}" t="inlineStr"><is><t>${cell}</t></is></c>`;
  const [value, format] = typeof cell === "number" ? [cell, "General"] : cell;
  return `<c r="${address}" s="${FORMATS.indexOf(format)}"><v>${value}</v></c>`;
}

function sheetXml({ rows, merges = [], hiddenRow, hiddenColumn = 9 }: Sheet): string {
  const data = rows.map(
    (row, top) =>
      `<row r="${top + 1}" hidden="${top + 1 === hiddenRow}">${row.map((cell, left) => cellXml(cell, `${"ABCDEF"[left]}${top + 1}`)).join("")}</row>`,
  );
  return `<worksheet><cols><col min="${hiddenColumn}" max="${hiddenColumn}" hidden="1"/></cols><sheetData>${data.join("")}</sheetData><mergeCells>${merges.map((ref) => `<mergeCell ref="${ref}"/>`).join("")}</mergeCells></worksheet>`;
}

function read(...sheets: Sheet[]): Promise<string[]> {
  const each = <Item>(items: Item[], write: (item: Item, index: number) => string) => items.map(write).join("");
  const listed = each(
    sheets,
    ({ name, hidden }, at) =>
      `<sheet name="${name}" sheetId="${at + 1}" r:id="s${at}" state="${hidden ? "hidden" : "visible"}"/>`,
  );
  const codes = each(FORMATS, (code, at) => `<numFmt numFmtId="${200 + at}" formatCode='${code}'/>`);
  return linesOf(
    "a.xlsx",
    zipOf({
      "xl/workbook.xml": `<workbook xmlns:r="${RELATION}"><sheets>${listed}</sheets></workbook>`,
      "xl/_rels/workbook.xml.rels": `<Relationships><Relationship Id="y" Type="${RELATION}/styles" Target="styles.xml"/>${each(sheets, (_, at) => `<Relationship Id="s${at}" Type="${RELATION}/worksheet" Target="worksheets/sheet${at}.xml"/>`)}</Relationships>`,
      "xl/styles.xml": `<styleSheet><numFmts>${codes}</numFmts><fonts><font/><font><strike/></font></fonts><cellXfs>${each(FORMATS, (_, at) => `<xf numFmtId="${200 + at}"/>`)}<xf fontId="1"/></cellXfs></styleSheet>`,
      ...Object.fromEntries(sheets.map((sheet, at) => [`xl/worksheets/sheet${at}.xml`, sheetXml(sheet)])),
    }),
  );
}

test("a figure keeps its unit, and a date is unambiguous", async () => {
  const values: Cell[] = [
    [0.15, "0%"],
    [1200.5, '"$"#,##0.00'],
    [46027, "yyyy-mm-dd"],
    [1067, "00000"],
    [100 / 3, "#,##0.0 [$€-407]"],
    0.1 + 0.2,
  ];
  expect(await read({ name: "Sheet1", rows: [["Off", "Price", "From", "Postcode", "Share", "Sum"], values] })).toEqual([
    "Off: 15% | Price: $1200.50 | From: 2026-01-05 | Postcode: 01067 | Share: 33.3 € | Sum: 0.3",
  ]);
});

test("titles, merged cells and a second table are understood, and hidden sheets are left out", async () => {
  const rows = [
    ["Retention"],
    [],
    ["Plan", "Days", ""],
    ["", "EU", "US"],
    ["Pro", 30, 14],
    ["", 60, 28],
    [],
    ["Contacts"],
    ["Team", "Hours"],
    ["Billing", "Weekdays"],
  ];
  const merges = ["A1:C1", "A3:A4", "B3:C3", "A5:A6"];
  expect(await read({ name: "Plans", rows, merges }, { name: "Salaries", rows: [["Secret"]], hidden: true })).toEqual([
    "Plans",
    "Retention",
    "Plan: Pro | Days, EU: 30 | Days, US: 14",
    "Plan: Pro | Days, EU: 60 | Days, US: 28",
    "Contacts",
    "Team: Billing | Hours: Weekdays",
  ]);
});

test.each<[number, string, string]>([
  [1.5, "[h]:mm", "36:00"],
  [90 / 1440, "[mm]:ss", "90:00"],
  [0.375, "h:mm", "9:00"],
  [12_500, '0.0,"k"', "12.5k"],
  [-4, "0;(0);-", "(4)"],
  [1.5, "# ?/?", "1 1/2"],
  [120_000, "0.0E+00", "1.2E+05"],
  [46027, "mmm yyyy", "Jan 2026"],
])("%d as %s reads %s", async (value, format, shown) => {
  expect(await read({ name: "Sheet1", rows: [[[value, format]]] })).toEqual([shown]);
});

test("what is hidden or struck out goes, and a raised figure stays apart", async () => {
  const runs = (...parts: string[][]) =>
    `<t="inlineStr"><is>${parts.map(([text, font = ""]) => `<r><rPr>${font}</rPr><t>${text}</t></r>`).join("")}</is>`;
  const rows: Cell[][] = [
    ["Plan", "Cost", "Days", "Calls"],
    ["Old", 1, 2, 3],
    ["Pro", 4, runs(["90", "<strike/>"], ["30"]), runs(["10"], ["6", '<vertAlign val="superscript"/>'])],
    ["Max", 5, `<s="${FORMATS.length}"><v>7</v>`, [8, ";;;"]],
  ];
  expect(await read({ name: "Sheet1", rows, hiddenRow: 2, hiddenColumn: 2 })).toEqual([
    "Plan: Pro | Days: 30 | Calls: 10⁶",
    "Plan: Max",
  ]);
});
