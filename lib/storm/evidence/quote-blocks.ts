import { type Block, makeSentence, type Sentence } from "#lib/domain/article/body";
import type { Passage, Unit } from "#lib/domain/library/document";
import { type Evidence, unitsOf } from "#lib/domain/run/research";
import { joinRich, plain, type RichText, type Span, sliceRich } from "#lib/domain/text/rich-text";

const CELL_GAP = " | ";

function slice(passage: Passage, from: number, to: number): RichText {
  const { text, spans } = sliceRich(passage, from, to);
  const kept = ({ kind, href, start, end }: Span) => {
    // A source's own bold "Note:" would be taken for one of our run-in labels.
    if (kind === "strong") return start > 0 || !/[:：]$/.test(text.slice(0, end));
    return kind === "link" ? Boolean(href) : kind !== "image";
  };
  return { text, spans: spans.filter(kept) };
}

type Quote = { one: Evidence; unit: Unit };

const columnsOf = ({ unit }: Quote): string[] => unit.cells?.map(({ column }) => column) ?? [];

/** `columns` are those of the row's table, of which the row may leave some empty. */
function sentenceOf({ one: { fact, passage }, unit }: Quote, columns: string[]): Sentence {
  const own = unit.cells;
  if (!own) return makeSentence(slice(passage, unit.start, unit.end), [fact.id]);
  const isFull = own.length === columns.length && own.every(({ column }, at) => column === columns[at]);
  const placed = isFull ? own : columns.map((name) => own.find(({ column }) => column === name));
  const values = placed.map((cell) => (cell ? slice(passage, cell.start, cell.end) : plain("")));
  let next = 0;
  const cells = values.map(({ text }) => {
    const start = next;
    next += text.length + CELL_GAP.length;
    return { start, end: start + text.length };
  });
  return { ...makeSentence(joinRich(values, CELL_GAP), [fact.id]), cells };
}

/** All the rows' columns, in an order that each row agrees with. */
function allColumns(quotes: Quote[]): string[] {
  const columns: string[] = [];
  for (let rows = quotes.map(columnsOf); rows.some((row) => row.length > 0); ) {
    const heads = rows.flatMap((row) => row.slice(0, 1));
    const next = heads.find((name) => rows.every((row) => row.indexOf(name) <= 0)) ?? heads[0] ?? "";
    columns.push(next);
    rows = rows.map((row) => (row[0] === next ? row.slice(1) : row));
  }
  return columns;
}

/** Whether a quote goes on with the paragraph or the table of those before it. */
function continues(run: Quote[], quote: Quote): boolean {
  const last = run.at(-1);
  if (!last || last.one.passage.document.id !== quote.one.passage.document.id) return false;
  if (!last.unit.cells || !quote.unit.cells) return last.unit.block === quote.unit.block;
  const row = columnsOf(quote);
  if (String(columnsOf(last)) === String(row)) return true;
  const table = allColumns(run);
  // A row lists only its filled cells, and their names are all that says where they belong.
  const placeOf = ({ one, unit }: Quote) => String([one.passage.headings, unit.leadIn, unit.labels, unit.depth]);
  const areNamed = [table, row].every((names) => new Set(names).size === names.length);
  const agrees =
    row.some((name) => name && table.includes(name)) &&
    allColumns([...run, quote]).length === new Set([...table, ...row]).size;
  return areNamed && placeOf(last) === placeOf(quote) && agrees;
}

/** Facts in the sources' own words and shapes: a paragraph's sentences together, lists as lists, rows as a table. */
export function quoteBlocks(evidence: Evidence[]): Block[] {
  const runs: [Quote, ...Quote[]][] = [];
  const quoted = new Set<string>();
  for (const quote of evidence.flatMap((one) => unitsOf(one).map((unit) => ({ one, unit })))) {
    // Two facts may overlap.
    const spot = `${quote.one.passage.id}/${quote.unit.start}`;
    if (quoted.has(spot)) continue;
    quoted.add(spot);
    const run = runs.at(-1);
    if (run && continues(run, quote)) run.push(quote);
    else runs.push([quote]);
  }

  // What was nested stays so only under the item that it was nested in.
  let deepest = 0;
  return runs.map((run) => {
    const [{ unit }] = run;
    const columns = allColumns(run);
    const depth = Math.min(unit.depth, deepest);
    deepest = depth + (unit.kind === "item" || unit.kind === "step" ? 1 : 0);
    return {
      kind: unit.kind,
      depth,
      sentences: run.map((quote) => sentenceOf(quote, columns)),
      ...(unit.cells && { columns }),
      ...(unit.language && { language: unit.language }),
    };
  });
}
