import type { Block, Section, Sentence } from "#lib/domain/article/body";

/** A sentence with its own scope. "Dedicated addresses." means one thing under "refunded" and another under "never". */
export type Statement = {
  /** A row reads "Column: value | Column: value". */
  text: string;
  /** What a reader has seen on the way to it, a line each: title, headings, lead-ins, label, and its paragraph so far. */
  setting: string;
  /** What an item or row completes, a line each: its lead-in and parent items, or else its heading. */
  leadIn: string;
};

const isParagraph = ({ kind, depth }: Block) => kind === "prose" && depth === 0;

/** So that a paragraph without end costs no more than any other. */
const SENTENCES_REMEMBERED = 8;

/** For each block, those that it hangs from, outermost first: the paragraph before its list, and its parent items. */
function blocksAbove(blocks: Block[]): Block[][] {
  let open: Block[] = [];
  return blocks.map((block) => {
    const above = isParagraph(block) ? [] : open.filter((outer) => isParagraph(outer) || outer.depth < block.depth);
    open = [...above, block];
    return above;
  });
}

/** The words that an item or row completes. A whole sentence before a list introduces it only if it points to it. */
function leadInsOf(above: Block[], heading: string | null): string {
  const last = above.map(({ sentences }) => sentences.at(-1)?.text ?? "");
  const lines = last.filter((text) => !/[.!?。]$/.test(text) || /^(?:these|the following|die folgenden)\b/i.test(text));
  return (above.length === 0 && heading ? [`${heading}:`] : lines).join("\n");
}

function withColumns({ text, cells }: Sentence, { columns }: Block): string {
  const named = cells?.flatMap(({ start, end }, at) =>
    start < end ? [[columns?.[at], text.slice(start, end)].filter(Boolean).join(": ")] : [],
  );
  return named?.join(" | ") ?? text;
}

/** By sentence id. */
export function statementsOf({ title, sections }: { title: string; sections: Section[] }): Map<string, Statement> {
  const statements = new Map<string, Statement>();
  let path: Section[] = [];
  for (const section of sections) {
    path = [...path.filter(({ level }) => level < section.level), section];
    const hierarchy = blocksAbove(section.blocks);
    section.blocks.forEach((block, index) => {
      const above = hierarchy[index] ?? [];
      const lines = [
        title,
        ...path.map(({ heading }) => heading),
        // A section's first sentence often says whom all of it is for.
        index > 0 ? section.blocks[0]?.sentences[0]?.text : "",
        ...above.flatMap(({ label, sentences }) => [label, ...sentences.map(({ text }) => text)]),
        block.label,
        ...(block.columns ?? []),
      ].filter(Boolean);
      for (const [at, sentence] of block.sentences.entries()) {
        const completes = block.kind === "item" ? at === 0 : block.kind === "row" && above.length > 0;
        const before = block.kind === "row" ? [] : block.sentences.slice(Math.max(0, at - SENTENCES_REMEMBERED), at);
        statements.set(sentence.id, {
          text: withColumns(sentence, block),
          setting: [...lines, ...before.map(({ text }) => text)].join("\n"),
          leadIn: completes ? leadInsOf(above, section.heading) : "",
        });
      }
    });
  }
  return statements;
}
