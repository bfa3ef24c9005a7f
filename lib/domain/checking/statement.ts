import type { Block, Section, Sentence } from "#lib/domain/article/body";

/** A sentence with its own scope. "Dedicated addresses." means one thing under "refunded" and another under "never". */
export type Statement = {
  /** A row reads "Column: value | Column: value". */
  text: string;
  /** What a reader has seen on the way to it, a line each: title, headings, lead-ins, label, and its paragraph so far. */
  setting: string;
  /** What an item completes: the lead-in or parent item above it, or else its heading. Empty for a whole sentence. */
  leadIn: string;
};

const isParagraph = ({ kind, depth }: Block) => kind === "prose" && depth === 0;

/** The blocks that a list, table or nested block hangs from, outermost first. */
function blocksAbove(blocks: Block[], index: number): Block[] {
  const found: Block[] = [];
  let inner = blocks[index];
  for (let at = index - 1; at >= 0 && inner && !isParagraph(inner); at--) {
    const block = blocks[at] as Block;
    if (block.depth >= inner.depth && !isParagraph(block)) continue;
    found.unshift(block);
    inner = block;
  }
  return found;
}

function withColumns({ text, cells }: Sentence, { columns }: Block): string {
  const named = cells?.map(({ start, end }, at) => [columns?.[at], text.slice(start, end)].filter(Boolean).join(": "));
  return named?.join(" | ") ?? text;
}

/** By sentence id. */
export function statementsOf({ title, sections }: { title: string; sections: Section[] }): Map<string, Statement> {
  const statements = new Map<string, Statement>();
  let path: Section[] = [];
  for (const section of sections) {
    path = [...path.filter(({ level }) => level < section.level), section];
    section.blocks.forEach((block, index) => {
      const above = blocksAbove(section.blocks, index);
      const lines = [
        title,
        ...path.map(({ heading }) => heading),
        ...above.flatMap(({ label, sentences }) => [label, ...sentences.map(({ text }) => text)]),
        block.label,
        ...(block.columns ?? []),
      ].filter(Boolean);
      const introduction = above
        .map(({ sentences }) => sentences.at(-1)?.text ?? "")
        .filter((text) => /[:：]$/.test(text));
      const leadIn = introduction.join(" ") || (above.length === 0 && section.heading ? `${section.heading}:` : "");
      for (const [at, sentence] of block.sentences.entries()) {
        const completes = block.kind === "item" && at === 0;
        statements.set(sentence.id, {
          text: withColumns(sentence, block),
          setting: lines.join("\n"),
          leadIn: completes ? leadIn : "",
        });
        if (block.kind !== "row") lines.push(sentence.text);
      }
    });
  }
  return statements;
}
