import type { Block } from "#lib/domain/article/body";

export type Item = { block: Block; nested: Branch[] };

/** A list with its items, or any other block. */
export type Branch = { list: "item" | "step"; items: Item[]; start?: number } | { list: null; block: Block };

/** Gathers a section's flat blocks into nested lists. A block whose parent item is gone moves up. */
export function blockTree(blocks: Block[]): Branch[] {
  const top: Branch[] = [];
  const open: Item[] = [];
  for (const block of blocks) {
    while ((open.at(-1)?.block.depth ?? -1) >= block.depth) open.pop();
    const siblings = open.at(-1)?.nested ?? top;
    if (block.kind !== "item" && block.kind !== "step") {
      siblings.push({ list: null, block });
      continue;
    }
    const item: Item = { block, nested: [] };
    const last = siblings.at(-1);
    if (last?.list === block.kind && block.start === undefined) last.items.push(item);
    else siblings.push({ list: block.kind, items: [item], start: block.start });
    open.push(item);
  }
  return top;
}
