import { expect, test } from "vitest";
import { type Drawn, longPdf, pdfOf, sourceFile } from "#e2e/fakes/files";
import { contentOf, linesOf } from "#e2e/fakes/reading";
import { LIBRARY_LIMITS } from "#lib/domain/library/library";
import { lineJoiner } from "./hyphens";
import { readPdf } from "./pdf";

const column = (x: number, y: number, lines: string[]) => lines.map((text, index): Drawn => [x, y + 12 * index, text]);
const read = (...pages: Drawn[][]) => linesOf("a.pdf", pdfOf(pages));

const LEFT = [
  "We copy each of your databases every",
  "night, and we keep all those copies in",
  "two regions that lie far apart, so that",
  "one flood or one fire can never take",
];
const RIGHT = [
  "both of them at once, and we test the",
  "copies each week by restoring one of",
  "them onto a spare machine and then",
  "reading all of its tables to the end.",
];

test.each([
  ["one after the other", [...column(72, 100, LEFT), ...column(270, 100, RIGHT)]],
  ["line by line", [...column(72, 100, LEFT), ...column(270, 100, RIGHT)].sort((a, b) => a[1] - b[1])],
])("columns that are drawn %s are read down each column", async (_, columns) => {
  expect(await read([[150, 60, "How backups work here", 18], ...columns])).toEqual([
    "How backups work here",
    [...LEFT, ...RIGHT].join(" "),
  ]);
});

test("a passage names its page, and running headers and page numbers are left out", async () => {
  const { passages } = await contentOf("a.pdf", longPdf("The generator has fuel for 72 hours."));
  expect(passages.filter(({ text }) => text.includes("72 hours")).map(({ page }) => page)).toEqual([31]);
  expect(passages).toHaveLength(40);
  expect(passages.map(({ text }) => text).join("\n")).not.toMatch(/Operations manual|^\d+$/m);
});

test("a sentence that runs over a page break stays whole, on its first page", async () => {
  const { passages } = await contentOf(
    "a.pdf",
    pdfOf([column(72, 700, LEFT), column(72, 72, ["both of them. Restores are free."])]),
  );
  expect(passages.map(({ page, text }) => [page, text.slice(-28)])).toEqual([
    [1, "can never take both of them."],
    [2, "Restores are free."],
  ]);
});

test("a table keeps wrapped cells together, and its column names on the next page", async () => {
  const row = (y: number, ...cells: string[][]) => cells.flatMap((lines, index) => column(72 + 120 * index, y, lines));
  const first = [
    ...row(100, ["Plan"], ["Kept for", "days"], ["Covers"]),
    ...row(130, ["Starter"], ["7"], ["Databases, but", "not files"]),
  ];
  const second = [...row(72, ["Business", "Plus"], ["30"], ["Files"]), ...row(102, ["Max"], ["90"], ["All"])];
  expect(await read(first, second)).toEqual([
    "Plan: Starter | Kept for days: 7 | Covers: Databases, but not files",
    "Plan: Business Plus | Kept for days: 30 | Covers: Files",
    "Plan: Max | Kept for days: 90 | Covers: All",
  ]);
});

test("numbered steps are a procedure, and not a table", async () => {
  const steps = ["Open the page.", "Choose a day."].flatMap((text, index): Drawn[] => [
    [72, 112 + 12 * index, `${index + 1}.`],
    [95, 112 + 12 * index, text],
  ]);
  const { passages } = await contentOf("a.pdf", pdfOf([[[72, 100, "To restore:"], ...steps]]));
  expect(passages[0]?.units.map(({ kind, procedure }) => [kind, procedure])).toEqual([
    ["prose", 0],
    ["step", 0],
    ["step", 0],
  ]);
});

test("the document's other words tell a divided word from a hyphenated one", () => {
  const join = lineJoiner(["A backup is self-service.", "Make a back-", "up now."]);
  expect([
    join("a back-", "up"),
    join("a data-", "base"),
    join("self-", "service"),
    join("Ein-", "und Ausgang"),
  ]).toEqual(["a backup", "a database", "self-service", "Ein- und Ausgang"]);
  expect(lineJoiner(["For the long-", "term archive."])("long-", "term")).toBe("long-term");
});

test("pages without text among others are named", async () => {
  const [reading] = await readPdf(sourceFile("a.pdf", pdfOf([column(72, 100, LEFT), []])));
  expect(reading?.warnings?.[0]).toMatch(/No text was found on 1 page \(2\)/);
});

test.each([
  ["a scan", pdfOf([[], []]), /scan.*OCR/],
  ["a locked file", pdfOf([column(72, 100, LEFT)], { locked: true }), /password/],
  ["a broken file", Buffer.from("%PDF-1.4 and nothing else"), /damaged/],
  ["too many pages", pdfOf(Array.from({ length: LIBRARY_LIMITS.pdfPages + 1 }, () => [])), /3,001 pages/],
])("%s is refused with the cause", async (_, bytes, cause) => {
  await expect(linesOf("a.pdf", bytes)).rejects.toThrow(cause);
});

const cells = (y: number, ...texts: string[]) =>
  texts.flatMap((text, at): Drawn[] => (text ? [[72 + 80 * at, y, text]] : []));

test("a table of figures keeps a header that each page repeats, and a last row that stands alone", async () => {
  const page = (from: number) => [
    ...cells(40, "Kg", "Fee"),
    ...[0, 1, 2].flatMap((at) => cells(60 + 20 * at, `${from + at}`, `$${from + at}0`)),
  ];
  expect(await read(page(1), page(4), page(7), cells(40, "10", "$100"))).toEqual(
    Array.from({ length: 10 }, (_, at) => `Kg: ${at + 1} | Fee: $${at + 1}0`),
  );
});

test.each([
  ["centred", 130],
  ["at the top", 120],
])("a cell that spans rows and stands %s belongs to each", async (_, y) => {
  const rows = [
    ...cells(y, "North"),
    ...cells(120, "", "Day", "4"),
    ...cells(140, "", "Night", "2"),
    ...cells(160, "South", "Day", "1"),
  ];
  expect(await read([...cells(100, "Site", "Shift", "Staff"), ...rows])).toEqual([
    "Site: North | Shift: Day | Staff: 4",
    "Site: North | Shift: Night | Staff: 2",
    "Site: South | Shift: Day | Staff: 1",
  ]);
});

test("a section's name parts a table's rows, which keep their column names", async () => {
  const rows = [["Item", "Fee"], ["Inland"], ["Box", "4"], ["Abroad"], ["Box", "9"]];
  expect(await read(rows.flatMap((row, at) => cells(100 + 20 * at, ...row)))).toEqual([
    "Inland",
    "Item: Box | Fee: 4",
    "Abroad",
    "Item: Box | Fee: 9",
  ]);
});

test("words that a line runs through go with a warning, and underlined ones stay", async () => {
  const text: Drawn[] = [[72, 100, "Notice is due within ninety thirty days."]];
  const [reading] = await readPdf(
    sourceFile("a.pdf", pdfOf([text], { paths: "162.5 695 m 189 695 l S 191 690 m 214 690 l S" })),
  );
  expect(reading).toMatchObject({
    blocks: [{ text: "Notice is due within thirty days." }],
    warnings: ["Struck-out text was left out on 1 page (1)."],
  });
});

test("a few hyphens at the ends of ragged lines were typed, and those of justified lines divide words", () => {
  const lines = ["It is a two-", "step plan with an opt-", "out for a cus-", "tomer."];
  expect([lineJoiner(lines)("two-", "step"), lineJoiner(lines, true)("cus-", "tomer")]).toEqual([
    "two-step",
    "customer",
  ]);
});
