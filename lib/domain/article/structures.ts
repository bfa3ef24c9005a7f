import type { Block, Section, Sentence } from "./body";
import { endsInColon, opensExample, pointsBack } from "./connectives";

const isListed = ({ kind }: Block) => kind === "item" || kind === "step";

/** The item that a block is nested in. */
function parentOf(blocks: Block[], index: number): Block | undefined {
  const depth = blocks[index]?.depth ?? 0;
  const above = blocks.slice(0, index).findLast((block) => block.depth < depth);
  return above && isListed(above) ? above : undefined;
}

/** The block before this one at its own depth, within the same parent. */
function siblingBefore(blocks: Block[], index: number): number {
  const depth = blocks[index]?.depth ?? 0;
  const at = blocks.slice(0, index).findLastIndex((block) => block.depth <= depth);
  return blocks[at]?.depth === depth ? at : -1;
}

/** The sentence that introduces a list, a table or code, with or without a colon; or a paragraph, with one. */
function leadInOf(blocks: Block[], index: number): Sentence | undefined {
  const at = siblingBefore(blocks, index);
  const [block, before] = [blocks[index], blocks[at]];
  if (!block || !before) return undefined;
  if (before.kind !== "prose")
    return block.kind === "prose" || (block.label && !isListed(block)) ? undefined : leadInOf(blocks, at);
  const last = before.sentences.at(-1);
  return block.kind !== "prose" || endsInColon(last?.text ?? "") ? last : undefined;
}

/** For each sentence, those without which it says something else: its lead-in, its parent item, what it points back to. */
export function supportsOf({ blocks }: Section): Map<Sentence, Sentence[]> {
  const supports = new Map<Sentence, Sentence[]>();
  for (const [index, block] of blocks.entries()) {
    const above = [...(parentOf(blocks, index)?.sentences ?? []), leadInOf(blocks, index)];
    const worded = block.kind !== "row" && block.kind !== "code";
    const example = block.sentences.findIndex(({ text }) => opensExample(text));
    for (const [at, sentence] of block.sentences.entries()) {
      const before =
        block.sentences[at - 1] ?? (block.kind === "prose" ? blocks[index - 1]?.sentences.at(-1) : undefined);
      const continues = at > 0 && (isListed(block) || (example >= 0 && at > example));
      const leans = worded && (continues || pointsBack(sentence.text));
      supports.set(
        sentence,
        [...above, leans ? before : undefined].filter((support) => support !== undefined),
      );
    }
  }
  return supports;
}

/** The given sentences with all that lean on them, in reading order. None of these can stay if the given ones go. */
export function withDependents(section: Section, given: Sentence[]): Sentence[] {
  const going = new Set<Sentence>();
  // A support always comes earlier, so one pass finds them all.
  for (const [sentence, supports] of supportsOf(section))
    if (given.includes(sentence) || supports.some((support) => going.has(support))) going.add(sentence);
  return [...going];
}

/**
 * A section's sentences in the groups that are kept, cut, moved and updated whole, in reading order: a list with its
 * lead-in, an item with its children, a table, a rule with its exception, an example with its outcome, and a "this"
 * with what it points to. Sentences for which `tiesOf` gives a common key are also one, such as a source's procedure.
 */
export function structuresOf(
  section: Section,
  tiesOf: (sentence: Sentence, block: Block) => unknown[] = () => [],
): Sentence[][] {
  const { blocks } = section;
  const supports = supportsOf(section);
  const joined = new Map<unknown, unknown>();
  const rootOf = (key: unknown): unknown => (joined.has(key) ? rootOf(joined.get(key)) : key);

  for (const [index, block] of blocks.entries()) {
    const sibling = blocks[siblingBefore(blocks, index)];
    const list =
      block.kind === "prose" ? [] : isListed(block) && sibling?.kind === block.kind ? [block, sibling] : [block];
    for (const sentence of block.sentences) {
      for (const key of [...list, ...(supports.get(sentence) ?? []), ...tiesOf(sentence, block)]) {
        const [own, other] = [rootOf(sentence), rootOf(key)];
        if (own !== other) joined.set(own, other);
      }
    }
  }
  return [...Map.groupBy(supports.keys(), rootOf).values()];
}
