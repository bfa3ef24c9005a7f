import { type Element, isTag, type ParentNode } from "domhandler";
import { strToU8, zipSync } from "fflate";
import { DomUtils, parseDocument } from "htmlparser2";
import mammoth from "mammoth";
import { wordCount } from "#lib/domain/text/word-count";
import type { SourceFile } from "../../block";
import { type Block, isBold, type Reading, textBlock } from "../../block";
import { htmlBlocks } from "../html/blocks";
import { LEFT_OUT, Warnings } from "../warnings";
import { paragraphCounter } from "./docx-numbers";
import { type Cascade, cascadeOf } from "./docx-styles";
import { equationText } from "./equation";
import { childOf, findAll, openPackage, type Parts, partTree, settingOf, switchOf, warnOfEmbedded } from "./package";

const TEXT_PARTS = /^word\/(?:document\d*|footnotes|endnotes)\.xml$/;
/** Private characters that carry a paragraph's number through Mammoth, which would count by itself. */
const NUMBER_MARK = /(<li>)?\ue003(\d*)(c?) ([^\ue004]*)\ue004/g;

const STYLES = [
  // Headings move down a level, so that the title stands above them.
  "p[style-name='Title'] => h1:fresh",
  ...[1, 2, 3, 4, 5, 6].map((level) => `p[style-name='Heading ${level}'] => h${Math.min(level + 1, 6)}:fresh`),
  "p[style-name^='toc '] => !",
  "p[style-name='Source Code'] => pre:separator('\\n')",
  "p[style-name='Code'] => pre:separator('\\n')",
  "p[style-name='HTML Preformatted'] => pre:separator('\\n')",
  "p[style-name='Preformatted Text'] => pre:separator('\\n')",
  "r[style-name='Verbatim Char'] => code",
  "r[style-name='HTML Code'] => code",
];

const elementOf = (xml: string) => parseDocument(xml, { xmlMode: true }).children[0] as Element;
const runOf = (text: string) =>
  elementOf(
    `<w:r><w:t xml:space="preserve">${text.replace(/[<&]/g, (sign) => (sign === "<" ? "&lt;" : "&amp;"))}</w:t></w:r>`,
  );

/** Mammoth knows neither equations nor what a run takes from its style. */
function showRuns(tree: ParentNode, cascade: Cascade, warnings: Warnings): void {
  for (const equation of [...findAll(tree, "oMathPara"), ...findAll(tree, "oMath")]) {
    DomUtils.replaceElement(equation, runOf(equationText(equation)));
  }
  for (const run of DomUtils.getElementsByTagName("w:r", tree)) {
    const properties = cascade(run);
    const has = (name: string) => properties.map((own) => switchOf(own, name)).find((on) => on !== undefined);
    const cause = has("vanish") ? LEFT_OUT.hidden : (has("strike") || has("dstrike")) && LEFT_OUT.struck;
    const text = DomUtils.textContent(findAll(run, "t"));
    if (cause) {
      if (text.trim()) warnings.add(cause);
      // A field's marks come in sets, of which none may be missing.
      if (!childOf(run, "fldChar")) DomUtils.removeElement(run);
      continue;
    }
    const align = properties.map((own) => settingOf(own, "vertAlign")).find(Boolean);
    const raised =
      Number(properties.map((own) => settingOf(own, "position")).find(Boolean)) >= 4 && /^\d{1,2}$/.test(text);
    const own = childOf(run, "rPr");
    if (own && text && (align || raised) && !childOf(own, "vertAlign")) {
      DomUtils.appendChild(
        own,
        elementOf(`<w:vertAlign w:val="${align === "subscript" || align === "baseline" ? align : "superscript"}"/>`),
      );
    }
  }
}

function numberParagraphs(tree: ParentNode, cascade: Cascade, parts: Parts): void {
  const count = paragraphCounter(parts);
  for (const paragraph of DomUtils.getElementsByTagName("w:p", tree)) {
    const own = childOf(paragraph, "pPr");
    const mark = childOf(own, "rPr");
    const isEmpty = findAll(paragraph, "t").length === 0;
    // A paragraph that is deleted or hidden takes no number; one that is struck out keeps its own.
    if (!own || (isEmpty && (childOf(mark, "del") || switchOf(mark, "vanish")))) continue;
    const numbered = count(cascade(paragraph));
    if (!numbered || isEmpty) continue;
    const { list, level, number = "", shown, isClause } = numbered;
    own.children = own.children.filter((child) => !isTag(child) || child.name !== "w:numPr");
    DomUtils.appendChild(
      own,
      elementOf(`<w:numPr><w:ilvl w:val="${level}"/><w:numId w:val="${Number(list)}"/></w:numPr>`),
    );
    if (shown)
      DomUtils.append(own, runOf(number === "" ? `${shown} ` : `\ue003${number}${isClause ? "c" : ""} ${shown}\ue004`));
  }
}

/** An item takes its number as attributes. A heading starts with it. */
function withNumbers(html: string): string {
  return html.replace(NUMBER_MARK, (_, item: string | undefined, number: string, clause: string, shown: string) => {
    if (!item) return `${shown} `;
    const marker = /^\d+[.)]?$/.test(shown) ? "" : ` data-marker="${shown.replaceAll('"', "&quot;")}"`;
    return `<li value="${number}"${marker}${clause && " data-clause"}>`;
  });
}

/** Many writers make a heading by making a line bold. */
function withBoldHeadings(blocks: Block[]): Block[] {
  if (blocks.some(({ kind, depth }) => kind === "heading" && depth > 1)) return blocks;
  return blocks.map((block, index) => {
    const short = block.kind === "prose" && wordCount(block.text) <= 12 && !/[.:,;!。：]$/.test(block.text);
    return short && isBold(block) && index < blocks.length - 1 ? textBlock("heading", block.text, 2) : block;
  });
}

/** Tracked changes are accepted, and reviewers' comments, page headers and the table of contents are left out. */
export async function readDocx({ bytes }: SourceFile): Promise<Reading[]> {
  const parts = openPackage(bytes, "docx");
  const [cascade, warnings] = [cascadeOf(parts), new Warnings()];
  const paths = Object.keys(parts).filter((path) => TEXT_PARTS.test(path));
  warnOfEmbedded(parts, paths, warnings);
  for (const path of paths) {
    const tree = partTree(parts, path);
    // Mammoth reads the fallback, and the same paragraphs must not be counted twice.
    for (const choice of findAll(tree, "Choice")) DomUtils.removeElement(choice);
    showRuns(tree, cascade, warnings);
    numberParagraphs(tree, cascade, parts);
    parts[path] = strToU8(DomUtils.getOuterHTML(tree, { xmlMode: true }));
  }
  const { value } = await mammoth.convertToHtml(
    { buffer: Buffer.from(zipSync(parts, { level: 0 })) },
    {
      styleMap: STYLES,
      includeEmbeddedStyleMap: false,
      convertImage: mammoth.images.imgElement(async () => ({ src: "" })),
    },
  );
  return [{ blocks: withBoldHeadings(htmlBlocks(withNumbers(value))), warnings: warnings.list() }];
}
