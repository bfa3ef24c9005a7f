import { type Block, makeSentence, type Section, type Sentence, withUniqueIds } from "#lib/domain/article/body";
import type { PassageContent, Unit } from "#lib/domain/library/document";
import { formatOfName } from "#lib/domain/library/formats";
import { plain, sliceRich } from "#lib/domain/text/rich-text";
import type { SourceFile } from "#lib/library/block";
import { readDocuments } from "#lib/library/read-file";
import { decode } from "#lib/library/readers/decode";
import { type Citation, withoutCitations } from "./citations/footnotes";
import { locator } from "./locate";

export type SentenceOrigin = {
  /** In the file, from 1. A file that is not text has only line 1. */
  line: number;
  lineLength?: number;
  citations: Citation[];
  /** It has been reworded since it was published with these citations. */
  edited?: boolean;
  /** Its flags were settled before it was published. */
  accepted?: boolean;
};

/** Someone's page, in the shape of an article, so that it is judged and shown as one. */
export type Page = {
  title: string;
  sections: Section[];
  /** By sentence id. */
  origins: Map<string, SentenceOrigin>;
  /** What the library would know it by. */
  contentHash: string;
};

const BINARY = new Set(["pdf", "docx", "pptx", "xlsx", "picture"]);

function sentenceOf(passage: PassageContent, { start, end, cells }: Unit): Sentence {
  if (!cells) return makeSentence(sliceRich(passage, start, end), []);
  const values = cells.map((cell) => passage.text.slice(cell.start, cell.end));
  let at = -3;
  const places = values.map(({ length }) => {
    at += 3 + length;
    return { start: at - length, end: at };
  });
  return { ...makeSentence(plain(values.join(" | ")), []), cells: places };
}

export function sectionsOf(passages: PassageContent[]): Section[] {
  const sections: Section[] = [{ heading: null, level: 1, blocks: [] }];
  let path: string[] = [];
  let last: { number: number; block: Block } | undefined;
  for (const passage of passages) {
    const shared = passage.headings.findIndex((heading, depth) => heading !== path[depth]);
    for (const [depth, heading] of passage.headings.entries())
      if (shared >= 0 && depth >= shared) sections.push({ heading, level: depth + 2, blocks: [] });
    path = passage.headings;
    const { blocks } = sections.at(-1) as Section;
    for (const unit of passage.units) {
      const columns = unit.cells?.map(({ column }) => column);
      const sameTable = columns && last?.number === unit.block - 1 && String(last.block.columns) === String(columns);
      if (!last || last.block !== blocks.at(-1) || (last.number !== unit.block && !sameTable))
        blocks.push({ kind: unit.kind, depth: unit.depth, sentences: [], ...(columns && { columns }) });
      last = { number: unit.block, block: blocks.at(-1) as Block };
      last.block.sentences.push(sentenceOf(passage, unit));
    }
  }
  return withUniqueIds(sections);
}

/** Reads a file in any format that the library takes. */
export async function readPage(file: SourceFile, signal?: AbortSignal): Promise<Page> {
  const format = formatOfName(file.name) ?? "text";
  const source = BINARY.has(format) ? "" : decode(file);
  const { text, cited } = format === "markdown" ? withoutCitations(source) : { text: source, cited: [] };
  const [whole] = await readDocuments(file, { signal });
  const [read] = text === source ? [whole] : await readDocuments({ ...file, bytes: Buffer.from(text) }, { signal });
  const sections = sectionsOf(read?.passages ?? []);

  const locate = locator(text);
  const lines = source.split("\n");
  const origins: Page["origins"] = new Map();
  const starts: { at: number; citations: Citation[] }[] = [];
  let [line, counted] = [1, 0];
  const front = /^\s*---\n[\s\S]*?\n---\n/.exec(text)?.[0];
  if (front) locate(front);
  const opening = /^# (.*)/.exec(text.slice(front?.length).trimStart())?.[1];
  if (opening) locate(opening);
  for (const { heading, blocks } of sections) {
    if (heading && heading !== opening) locate(heading);
    for (const { id, text: words } of blocks.flatMap(({ sentences }) => sentences)) {
      const at = locate(words);
      line += text.slice(counted, at ?? counted).split("\n").length - 1;
      counted = at ?? counted;
      const citations: Citation[] = [];
      origins.set(id, { line, lineLength: lines[line - 1]?.length, citations });
      if (at !== null) starts.push({ at, citations });
    }
  }
  for (const { at, citation } of cited) starts.findLast((start) => start.at < at)?.citations.push(citation);
  return { title: read?.title ?? file.name, sections, origins, contentHash: whole?.contentHash ?? "" };
}
