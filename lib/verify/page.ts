import { type Block, makeSentence, type Section, type Sentence, withUniqueIds } from "#lib/domain/article/body";
import type { PassageContent, Unit } from "#lib/domain/library/document";
import { formatOfName } from "#lib/domain/library/formats";
import { isProblem } from "#lib/domain/problem";
import { plain, sliceRich } from "#lib/domain/text/rich-text";
import type { SourceFile } from "#lib/library/block";
import { readDocuments } from "#lib/library/read-file";
import { decode } from "#lib/library/readers/decode";
import { type Citation, withoutCitations } from "./citations/footnotes";
import { type IncludedFile, type IncludedFrom, includeTracer } from "./included-text";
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
  /** It comes from another file, and `line` is where the page asks for that. */
  isIncluded?: boolean;
  includedFrom?: IncludedFrom;
  /** The origins of documents that are no evidence for it, besides those that are none for its page. */
  leaveOut?: string[];
};

/** Someone's page, in the shape of an article, so that it is judged and shown as one. */
export type Page = {
  title: string;
  sections: Section[];
  /** By sentence id. */
  origins: Map<string, SentenceOrigin>;
  /** What the library would know it by. */
  contentHash: string;
  /** What the reader left out or doubts. */
  warnings: string[];
  included?: IncludedFile[];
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

/** The headings and sentences that a file has without what it includes. It may have none. */
async function ownTextsOf(file: SourceFile, signal?: AbortSignal): Promise<Set<string | null>> {
  const [read] = await readDocuments(file, { signal }).catch((error) =>
    isProblem(error, "unreadable") ? [] : Promise.reject(error),
  );
  return new Set(
    sectionsOf(read?.passages ?? []).flatMap(({ heading, blocks }) => [
      heading,
      ...blocks.flatMap(({ sentences }) => sentences.map(({ text }) => text)),
    ]),
  );
}

/** Reads a file in any format that the library takes. */
export async function readPage({ include: load, ...file }: SourceFile, signal?: AbortSignal): Promise<Page> {
  const format = formatOfName(file.name) ?? "text";
  const source = BINARY.has(format) ? "" : decode(file);
  const { text, cited } = format === "markdown" ? withoutCitations(source) : { text: source, cited: [] };
  const loaded = new Map<string, Uint8Array>();
  const include =
    load &&
    (async (path: string) => {
      const bytes = await load(path);
      if (bytes) loaded.set(path, bytes);
      return bytes;
    });
  const uncited = text === source ? file : { ...file, bytes: Buffer.from(text) };
  const [whole] = await readDocuments(file, { signal, include });
  const [read] = uncited === file ? [whole] : await readDocuments(uncited, { signal, include });
  const included = [...loaded].map(([path, bytes]) => ({ path, bytes, text: Buffer.from(bytes).toString() }));
  const own = included.length ? await ownTextsOf(uncited, signal) : null;
  const trace = includeTracer(text, included);
  const sections = sectionsOf(read?.passages ?? []);

  const locate = locator(text);
  const lines = source.split("\n");
  const origins: Page["origins"] = new Map();
  const starts: { at: number; citations: Citation[] }[] = [];
  let [line, counted] = [1, 0];
  const breaksIn = (from: number, to: number) => text.slice(from, to).split("\n").length - 1;
  const front = /^\s*---\n[\s\S]*?\n---\n/.exec(text)?.[0];
  if (front) locate(front);
  const opening = /^# (.*)/.exec(text.slice(front?.length).trimStart())?.[1];
  if (opening) locate(opening);
  for (const { heading, blocks } of sections) {
    if (heading && heading !== opening && own?.has(heading) !== false) locate(heading);
    for (const { id, text: words } of blocks.flatMap(({ sentences }) => sentences)) {
      const traced = own?.has(words) === false ? trace(words, counted) : null;
      const at = traced?.from ? traced.at : (locate(words) ?? traced?.at ?? null);
      // What was traced may have been placed too far on.
      line += breaksIn(counted, at ?? counted) - breaksIn(at ?? counted, counted);
      counted = at ?? counted;
      const citations: Citation[] = [];
      origins.set(id, {
        line,
        lineLength: lines[line - 1]?.length,
        citations,
        ...(traced && { isIncluded: true, includedFrom: traced.from }),
      });
      if (at !== null) starts.push({ at, citations });
    }
  }
  for (const { at, citation } of cited) starts.findLast((start) => start.at < at)?.citations.push(citation);
  const { title = file.name, warnings = [] } = read ?? {};
  return { title, sections, origins, contentHash: whole?.contentHash ?? "", warnings, included };
}
