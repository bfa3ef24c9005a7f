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
import { zipOf } from "#e2e/fakes/files";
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

const SPACES = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:m="m"';
const run = (text: string, style = "") => `<w:r><w:rPr>${style}</w:rPr><w:t xml:space="preserve">${text}</w:t></w:r>`;
const styled = (text: string, properties: string) => `<w:p><w:pPr>${properties}</w:pPr>${run(text)}</w:p>`;
const listed = (list: number, level: number) =>
  `<w:numPr><w:ilvl w:val="${level}"/><w:numId w:val="${list}"/></w:numPr>`;
const readXml = (body: string, styles = "", numbering = "") =>
  linesOf(
    "a.docx",
    zipOf({
      "word/document.xml": `<w:document ${SPACES}><w:body>${body}</w:body></w:document>`,
      "word/styles.xml": `<w:styles ${SPACES}>${styles}</w:styles>`,
      "word/numbering.xml": `<w:numbering ${SPACES}>${numbering}</w:numbering>`,
    }),
  );

test("headings and clauses have the numbers that Word shows, from their style or from a restart too", async () => {
  const levels = [
    ["upperRoman", "Article %1"],
    ["decimal", "%1.%2"],
    ["lowerRoman", "(%3)"],
  ].map(
    ([format, text], at) => `<w:lvl w:ilvl="${at}"><w:numFmt w:val="${format}"/><w:lvlText w:val="${text}"/></w:lvl>`,
  );
  const numbering = `<w:abstractNum w:abstractNumId="0">${levels.join("")}</w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>
<w:num w:numId="2"><w:abstractNumId w:val="0"/><w:lvlOverride w:ilvl="1"><w:startOverride w:val="5"/></w:lvlOverride></w:num>`;
  const styles = `<w:style w:type="paragraph" w:styleId="H"><w:name w:val="heading 1"/><w:pPr>${listed(1, 0)}</w:pPr></w:style>`;
  const heading = '<w:pStyle w:val="H"/>';
  const body = [
    ["Fees", heading],
    ["We bill:", listed(1, 1)],
    ["seats.", listed(1, 2)],
    ["Exit", heading],
    ["Ask.", listed(2, 1)],
    ["Go.", listed(2, 1)],
  ];
  expect(await readXml(body.map(([text = "", own = ""]) => styled(text, own)).join(""), styles, numbering)).toEqual([
    "Article I Fees",
    "I.1 We bill:",
    "  (i) seats.",
    "Article II Exit",
    "II.5 Ask.",
    "II.6 Go.",
  ]);
});

test("an equation keeps its shape, and a run is hidden, struck out or raised by its style too", async () => {
  const part = (name: string, text: string) => `<m:${name}><m:r><m:t>${text}</m:t></m:r></m:${name}>`;
  const equation = `<m:oMath><m:f>${part("num", "a+b")}${part("den", "2")}</m:f><m:r><m:t>×</m:t></m:r><m:sSup>${part("e", "10")}${part("sup", "n")}</m:sSup></m:oMath>`;
  const style = (id: string, font: string) =>
    `<w:style w:type="character" w:styleId="${id}"><w:rPr>${font}</w:rPr></w:style>`;
  const styles = style("h", '<w:vanish w:val="true"/>') + style("u", '<w:vertAlign w:val="superscript"/>');
  const runs = [
    run("Pay "),
    run("never ", "<w:dstrike/>"),
    run("(draft) ", '<w:rStyle w:val="h"/>'),
    equation,
    run(" &lt; 5"),
    run("2", '<w:rStyle w:val="u"/>'),
  ];
  expect(await readXml(`<w:p>${runs.join("")}</w:p>`, styles)).toEqual(["Pay (a+b)/2 ×10^n < 5²"]);
});
