import { type Block, makeSentence, type Sentence } from "#lib/domain/article/body";
import type { Passage, Unit } from "#lib/domain/library/document";
import { type Evidence, unitsOf } from "#lib/domain/run/research";
import { joinRich, type RichText, type Span, sliceRich } from "#lib/domain/text/rich-text";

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

function sentenceOf({ fact, passage }: Evidence, unit: Unit): Sentence {
  if (!unit.cells) return makeSentence(slice(passage, unit.start, unit.end), [fact.id]);
  const values = unit.cells.map(({ start, end }) => slice(passage, start, end));
  let next = 0;
  const cells = values.map(({ text }) => {
    const start = next;
    next += text.length + CELL_GAP.length;
    return { start, end: start + text.length };
  });
  return { ...makeSentence(joinRich(values, CELL_GAP), [fact.id]), cells };
}

/** Facts in the sources' own words and shapes: a paragraph's sentences together, lists as lists, rows as a table. */
export function quoteBlocks(evidence: Evidence[]): Block[] {
  const blocks: Block[] = [];
  const quoted = new Set<string>();
  let place = "";
  for (const one of evidence) {
    for (const unit of unitsOf(one)) {
      // Two facts may overlap.
      const spot = `${one.passage.id}/${unit.start}`;
      if (quoted.has(spot)) continue;
      quoted.add(spot);
      const columns = unit.cells?.map(({ column }) => column);
      const here = `${one.passage.document.id}/${columns ? columns.join(CELL_GAP) : unit.block}`;
      const last = blocks.at(-1);
      if (last && here === place) last.sentences.push(sentenceOf(one, unit));
      else {
        // What was nested stays so only under the item that it was nested in.
        const deepest = !last ? 0 : last.depth + (last.kind === "item" || last.kind === "step" ? 1 : 0);
        const depth = Math.min(unit.depth, deepest);
        blocks.push({
          kind: unit.kind,
          depth,
          sentences: [sentenceOf(one, unit)],
          ...(columns && { columns }),
          ...(unit.language && { language: unit.language }),
        });
      }
      place = here;
    }
  }
  return blocks;
}
