import { strToU8, zipSync } from "fflate";
import mammoth from "mammoth";
import { wordCount } from "#lib/domain/text/word-count";
import type { SourceFile } from "../../block";
import { type Block, isBold, type Reading, textBlock } from "../../block";
import { htmlBlocks } from "../html/blocks";
import { findAll, openPackage, type Parts, partText, partTree } from "./package";

const BODY = "word/document.xml";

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

/** Where each level of each list starts counting, by "list/level". */
function listStarts(parts: Parts): Map<string, number> {
  const tree = partTree(parts, "word/numbering.xml");
  const kinds = new Map(findAll(tree, "abstractNum").map((kind) => [kind.attribs["w:abstractNumId"], kind]));
  return new Map(
    findAll(tree, "num").flatMap((list) =>
      findAll(kinds.get(findAll(list, "abstractNumId")[0]?.attribs["w:val"]), "lvl").map((level): [string, number] => [
        `${list.attribs["w:numId"]}/${level.attribs["w:ilvl"]}`,
        Number(findAll(level, "start")[0]?.attribs["w:val"] ?? 1),
      ]),
    ),
  );
}

/** Mammoth starts again at 1 after every interruption, so each list paragraph gets its true number as a private mark. */
function withStepNumbers(xml: string, starts: Map<string, number>): string {
  const counts = new Map<string, number[]>();
  return xml.replace(/<w:numPr>(.*?)<\/w:numPr>.*?<\/w:pPr>(?!<\/w:pPrChange>)/gs, (properties, numbering: string) => {
    const list = /numId w:val="(\d+)"/.exec(numbering)?.[1] ?? "";
    const level = Number(/ilvl w:val="(\d)"/.exec(numbering)?.[1] ?? 0);
    const levels = (counts.get(list) ?? []).slice(0, level + 1);
    levels[level] = levels[level] === undefined ? (starts.get(`${list}/${level}`) ?? 1) : levels[level] + 1;
    counts.set(list, levels);
    return `${properties}<w:r><w:t>\ue003${levels[level]}\ue004</w:t></w:r>`;
  });
}

const withoutHiddenRuns = (xml: string) =>
  xml.replace(/<w:r[ >].*?<\/w:r>/gs, (run) =>
    /<w:vanish ?\/>/.test(run) && !run.includes("<w:p>") && !run.includes("<w:p ") ? "" : run,
  );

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
  if (parts[BODY]) parts[BODY] = strToU8(withStepNumbers(withoutHiddenRuns(partText(parts, BODY)), listStarts(parts)));
  const { value } = await mammoth.convertToHtml(
    { buffer: Buffer.from(zipSync(parts, { level: 0 })) },
    {
      styleMap: STYLES,
      includeEmbeddedStyleMap: false,
      convertImage: mammoth.images.imgElement(async () => ({ src: "" })),
    },
  );
  const html = value.replace(/<li>\ue003(\d+)\ue004/g, '<li value="$1">').replace(/\ue003\d+\ue004/g, "");
  return [{ blocks: withBoldHeadings(htmlBlocks(html)) }];
}
