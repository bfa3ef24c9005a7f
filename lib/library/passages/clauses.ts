import type { Block } from "../block";

const SEQUENCE =
  /\b(?:steps?|flow|sequence|order|process|procedure|how|first|then|next|finally|schritte?|ablauf|dann)\b/i;
const STATEMENT =
  /^(?:You|Your|We|Our|The|This|These|All|Any|An?|Each|No|Wir|Der|Die|Das)\s|\b(?:shall|may not|agrees?|reserves?|responsible|the right)\b/;

/**
 * Terms and policies number their clauses, but a clause stands alone, while a procedure is only ever quoted whole.
 * A numbered list of statements, with nothing to say that they happen in order, becomes a list of items.
 */
export function withClausesAsItems(blocks: Block[]): Block[] {
  const lists: { context: string; steps: Block[] }[] = [];
  let heading = "";
  blocks.forEach((block, index) => {
    if (block.kind === "heading") heading = block.text;
    if (block.kind !== "step" || block.depth > 0) return;
    const before = blocks[index - 1];
    const leadIn = before?.kind === "prose" ? before.text.slice(-200) : "";
    if (block.number === 1 || lists.length === 0) lists.push({ context: `${heading}\n${leadIn}`, steps: [] });
    lists.at(-1)?.steps.push(block);
  });
  const clauses = new Set(
    lists.flatMap(({ context, steps }) => {
      const ordered = SEQUENCE.test(context) || /\bTo \w[^.]*:$/.test(context);
      return !ordered && steps.filter(({ text }) => STATEMENT.test(text)).length >= steps.length * 0.6 ? steps : [];
    }),
  );
  return blocks.map((block) => (clauses.has(block) ? { ...block, kind: "item" } : block));
}
