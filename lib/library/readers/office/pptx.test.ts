import { expect, test } from "vitest";
import { zipOf } from "#e2e/fakes/files";
import { contentOf, readingOf } from "#e2e/fakes/reading";

const paragraphs = (...lines: string[]) => lines.map((line) => `<a:p><a:r><a:t>${line}</a:t></a:r></a:p>`).join("");
const shape = (role: string, ...lines: string[]) =>
  `<p:sp><p:ph type="${role}"/><p:txBody>${paragraphs(...lines)}</p:txBody></p:sp>`;
const row = (...cells: string[]) => `<a:tr>${cells.map((cell) => `<a:tc>${paragraphs(cell)}</a:tc>`).join("")}</a:tr>`;
const points = (name: string, ...values: string[]) =>
  `<c:${name}>${values.map((value, at) => `<c:pt idx="${at}"><c:v>${value}</c:v></c:pt>`).join("")}</c:${name}>`;
const relations = (...targets: [id: string, type: string, target: string][]) =>
  `<Relationships>${targets.map(([id, type, target]) => `<Relationship Id="${id}" Type="x/${type}" Target="${target}"/>`).join("")}</Relationships>`;

test("slides are read in their order, with tables, charts and notes, and without hidden ones", async () => {
  const deck = zipOf({
    "ppt/presentation.xml":
      '<p:presentation><p:sldId r:id="b"/><p:sldId r:id="h"/><p:sldId r:id="a"/></p:presentation>',
    "ppt/_rels/presentation.xml.rels": relations(
      ["a", "slide", "slides/1.xml"],
      ["b", "slide", "/ppt/slides/2.xml"],
      ["h", "slide", "slides/3.xml"],
    ),
    "ppt/slides/2.xml": `<p:sld>${shape("body", "Nightly", "Encrypted")}${shape("title", "Backups")}${shape("sldNum", "1")}</p:sld>`,
    "ppt/slides/_rels/2.xml.rels": relations(["n", "notesSlide", "../notes/1.xml"]),
    "ppt/notes/1.xml": `<p:notes>${shape("body", "Mention the regions.")}</p:notes>`,
    "ppt/slides/3.xml": `<p:sld show="0">${shape("body", "Old prices")}</p:sld>`,
    "ppt/slides/1.xml": `<p:sld>${shape("title", "Plans")}<a:tbl><a:tblPr firstRow="1"/>${row("Plan", "Days")}${row("Pro", "30")}</a:tbl><c:chart r:id="c"/></p:sld>`,
    "ppt/slides/_rels/1.xml.rels": relations(["c", "chart", "../charts/1.xml"]),
    "ppt/charts/1.xml": `<c:chart><c:ser>${points("tx", "Restores")}${points("cat", "May")}${points("val", "12")}</c:ser></c:chart>`,
  });
  expect((await contentOf("a.pptx", deck)).passages).toMatchObject([
    { page: 1, headings: ["Backups"], text: "- Nightly\n- Encrypted\n\nSpeaker notes: Mention the regions." },
    { page: 3, headings: ["Plans"], text: "Plan: Pro | Days: 30\n\nMay | Restores: 12" },
  ]);
});

test("a slide reads as it is shown, and what is left out is named", async () => {
  const run = (text: string, style = "") => `<a:r><a:rPr ${style}/><a:t>${text}</a:t></a:r>`;
  const half = "<a14:m><m:oMath><m:f><m:num><m:t>1</m:t></m:num><m:den><m:t>2</m:t></m:den></m:f></m:oMath></a14:m>";
  const slide = `<p:sp><a:p>${run("Up to ")}${run("5 ", 'strike="dblStrike"')}${run("10")}${run("3", 'baseline="30000"')}</a:p></p:sp>
<p:sp><p:nvSpPr><p:cNvPr hidden="1"/></p:nvSpPr>${paragraphs("Draft")}</p:sp>
<mc:Choice><p:sp><a:p><a:buAutoNum type="alphaLcParenR"/>${run("Pay ")}${half}</a:p></p:sp></mc:Choice><mc:Fallback>${shape("body", "Pay")}</mc:Fallback>`;
  const deck = zipOf({
    "ppt/presentation.xml": '<p:presentation><p:sldId r:id="a"/></p:presentation>',
    "ppt/_rels/presentation.xml.rels": relations(["a", "slide", "1.xml"]),
    "ppt/_rels/1.xml.rels": relations(["i", "image", "a.png"]),
    "ppt/1.xml": `<p:sld>${slide}</p:sld>`,
  });
  expect(await readingOf({ "a.pptx": deck })).toEqual({
    lines: ["Up to 10³", "a) Pay 1/2"],
    warnings: [
      "Hidden content was left out: slide 1.",
      "Struck-out text was left out: slide 1.",
      "Embedded content was not read: pictures.",
    ],
  });
});
