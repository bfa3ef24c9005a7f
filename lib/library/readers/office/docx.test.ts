import {
  DeletedTextRun,
  Document,
  FootnoteReferenceRun,
  InsertedTextRun,
  type IParagraphOptions,
  Packer,
  Paragraph,
  Table,
  TableCell,
  TableRow,
  TextRun,
} from "docx";
import { expect, test } from "vitest";
import { contentOf, linesOf } from "#e2e/fakes/reading";

const paragraph = (options: IParagraphOptions | string) => new Paragraph(options);

function docxOf(...children: (Paragraph | Table)[]): Promise<Buffer> {
  const numbering = {
    config: [{ reference: "steps", levels: [{ level: 0, format: "decimal" as const, text: "%1." }] }],
  };
  const footnotes = { 1: { children: [paragraph("Except in trials.")] } };
  return Packer.toBuffer(new Document({ numbering, footnotes, sections: [{ children }] }));
}

test("a table's rows keep their column names, also beside a merged cell", async () => {
  const row = (...cells: TableCell[]) => new TableRow({ children: cells });
  const cell = (text: string, rowSpan?: number) => new TableCell({ children: [paragraph(text)], rowSpan });
  const rows = [
    row(cell("Plan"), cell("Region"), cell("Days")),
    row(cell("Pro", 2), cell("EU"), cell("30")),
    row(cell("US"), cell("14")),
  ];
  expect(await linesOf("a.docx", await docxOf(new Table({ rows })))).toEqual([
    "Plan: Pro | Region: EU | Days: 30",
    "Plan: Pro | Region: US | Days: 14",
  ]);
});

test("tracked changes are accepted, hidden text is left out, and a footnote follows its section", async () => {
  const change = { id: 1, author: "Reviewer", date: "2026-01-05T00:00:00Z" };
  const children = [
    new TextRun("Kept for "),
    new DeletedTextRun({ ...change, text: "90" }),
    new InsertedTextRun({ ...change, text: "30" }),
    new TextRun({ text: " (check this)", vanish: true }),
    new TextRun(" days."),
    new FootnoteReferenceRun(1),
  ];
  const file = await docxOf(
    paragraph({ text: "Handbook", heading: "Title" }),
    paragraph({ text: "Backups", heading: "Heading1" }),
    paragraph({ children }),
    paragraph({ text: "Refunds", heading: "Heading1" }),
    paragraph("None."),
  );
  expect(await contentOf("a.docx", file)).toMatchObject({
    title: "Handbook",
    passages: [
      { headings: ["Backups"], text: "Kept for 30 days.\n\nExcept in trials." },
      { headings: ["Refunds"], text: "None." },
    ],
  });
});

test("steps keep their numbers across an interruption, and a bold line is a heading", async () => {
  const step = (text: string) => paragraph({ text, numbering: { reference: "steps", level: 0 } });
  const bold = paragraph({ children: [new TextRun({ text: "Restoring", bold: true })] });
  const { passages } = await contentOf(
    "a.docx",
    await docxOf(paragraph("Read on."), bold, step("Open it."), paragraph("A list appears."), step("Pick one.")),
  );
  expect(passages[1]).toMatchObject({
    headings: ["Restoring"],
    text: "1. Open it.\n\nA list appears.\n\n2. Pick one.",
  });
});

test.each([
  [Buffer.concat([Buffer.from("d0cf11e0", "hex"), Buffer.from("EncryptedPackage", "utf16le")]), /password/],
  [Buffer.from("d0cf11e0a1b11ae1", "hex"), /Office 2003/],
  [Buffer.from("Not a zip."), /damaged/],
])("a file that cannot be opened is refused with the cause", async (bytes, cause) => {
  await expect(linesOf("a.docx", bytes)).rejects.toThrow(cause);
});
