import fc from "fast-check";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { sourceFile } from "#e2e/fakes/files";
import { contentOf, linesOf } from "#e2e/fakes/reading";
import { readCsv } from "./csv";

const ROWS = ["Plan: Starter | Price: 1,50 | Days: 7", "Plan: Pro | Price: 12,00 | Days: 30"];

test.each([
  ["commas", 'Plan,Price,Days\nStarter,"1,50",7\nPro,"12,00",30'],
  ["semicolons, a mark and Windows line ends", "\ufeffPlan;Price;Days\r\nStarter;1,50;7\r\nPro;12,00;30\r\n"],
  ["tabs", "Plan\tPrice\tDays\nStarter\t1,50\t7\nPro\t12,00\t30"],
  ["Excel's hint", "sep=|\nPlan|Price|Days\nStarter|1,50|7\nPro|12,00|30"],
  ["spaces after the separator", 'Plan, Price, Days\nStarter, "1,50", 7\nPro, "12,00", 30'],
  ["empty rows and columns", "\n;;;;\n;Plan;Price;Days;\n\n;Starter;1,50;7;\n;;;;\n;Pro;12,00;30;\n;;;;"],
])("a table with %s reads the same", async (_, source) => {
  expect(await linesOf("plans.csv", source)).toEqual(ROWS);
});

test("a title above the header is kept as text", async () => {
  const source = "Our plans, by price\nUpdated:;2026-01-05\n\nPlan;Price;Days\nStarter;1,50;7\nPro;12,00;30";
  expect(await linesOf("plans.csv", source)).toEqual(["Our plans, by price", "Updated: 2026-01-05", ...ROWS]);
});

test("a first row of figures is not taken for a header, and one column is read as lines", async () => {
  expect(await linesOf("a.csv", "Starter,7\nPro,30")).toEqual(["Starter | 7", "Pro | 30"]);
  expect(await linesOf("a.csv", "Rules\nBe kind, always\nBe brief")).toEqual(["Rules", "Be kind, always", "Be brief"]);
});

test("an unclosed quote is refused with its row, since it would swallow the rest", async () => {
  await expect(linesOf("a.csv", 'Plan,Days\nStarter,7\n"Pro,30\nMax,90')).rejects.toThrow(/Row 3 has a quotation mark/);
});

test("whatever the separator and the values, each value stays with its column", async () => {
  const value = fc.stringMatching(/^[a-z][a-z,;"|\n ]{0,8}[a-z]$/);
  const table = fc.array(fc.tuple(value, value, value), { minLength: 1, maxLength: 8 });
  await fc.assert(
    fc.asyncProperty(table, fc.constantFrom(",", ";", "\t"), async (rows, delimiter) => {
      const { passages } = await contentOf("a.csv", Papa.unparse([["One", "Two", "Three"], ...rows], { delimiter }));
      const read = passages.flatMap(({ text, units }) =>
        units.map(({ cells = [] }) => cells.map(({ column, start, end }) => [column, text.slice(start, end)])),
      );
      expect(read).toEqual(
        rows.map((row) => row.map((cell, at) => [["One", "Two", "Three"][at], cell.replace(/\s+/g, " ")])),
      );
    }),
  );
});

test("a corpus has a document a row; rows of one url are joined, and rows that lack something say so", async () => {
  const source =
    'Title,URL,Content\nFirst,doc-1,"One.\n\nTwo."\n,https://example.com/b,Other.\nFirst,doc-1,Three.\nLost,,Text.';
  expect(await readCsv(sourceFile("corpus.csv", source))).toMatchObject([
    { origin: "doc-1", url: "", title: "First", blocks: [{ text: "One." }, { text: "Two." }, { text: "Three." }] },
    { origin: "https://example.com/b", url: "https://example.com/b" },
    { origin: "row 5", blocks: [], warnings: ["It has no url."] },
  ]);
});

test("an abstract stays one passage, and a long row is cut", async () => {
  const row = (sentences: number) =>
    contentOf("c.csv", `content,url\n${"The wing stalls early at this angle of attack. ".repeat(sentences)},a`);
  expect((await row(40)).passages).toHaveLength(1);
  expect((await row(80)).passages.length).toBeGreaterThan(2);
});
