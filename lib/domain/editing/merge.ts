import { diff3Merge } from "node-diff3";
import type { HeldBack } from "#lib/domain/article/body";
import type { Draft } from "./draft";

/** A place that both people changed. */
export type Clash = { mine: string[]; theirs: string[] };
export type Side = "both" | "mine" | "theirs";

export type Merge = {
  /** Lines that both agree on, and clashes, in order. */
  parts: (string[] | Clash)[];
  clashes: Clash[];
  title: string;
  /** Set if both renamed the article, each differently. */
  theirTitle: string | null;
  heldBack: HeldBack[];
};

const linesOf = ({ markdown }: Draft) => markdown.trimEnd().split("\n");
const holds = ({ heldBack }: Draft, { text }: HeldBack) => heldBack.some((held) => held.text === text);

/** Merges whole lines, which are paragraphs, items and rows. Anything finer could part a citation from its words. */
export function mergeDrafts(base: Draft, mine: Draft, theirs: Draft): Merge {
  const parts = diff3Merge(linesOf(mine), linesOf(base), linesOf(theirs)).map(
    ({ ok = [], conflict }): string[] | Clash => (conflict ? { mine: conflict.a, theirs: conflict.b } : ok),
  );
  const title = mine.title === base.title ? theirs.title : mine.title;
  return {
    parts,
    clashes: parts.flatMap((part) => (Array.isArray(part) ? [] : [part])),
    title,
    theirTitle: [base.title, title].includes(theirs.title) ? null : theirs.title,
    heldBack: theirs.heldBack.filter((held) => holds(mine, held) || !holds(base, held)),
  };
}

function both({ mine, theirs }: Clash): string[] {
  // Two paragraphs need a blank line between them; two rows or items must not have one.
  const parted = mine.at(-1) && theirs[0] && !/^\s*(?:[-*|]|\d+\.)\s/.test(theirs[0]);
  return [...mine, ...(parted ? [""] : []), ...theirs];
}

/** `sides` has a choice for each clash. Where it has none, both versions stay. */
export function mergedDraft({ parts, clashes, title, heldBack }: Merge, sides: Side[] = []): Draft {
  const lines = parts.flatMap((part) => {
    if (Array.isArray(part)) return part;
    const side = sides[clashes.indexOf(part)] ?? "both";
    return side === "both" ? both(part) : part[side];
  });
  return { title, markdown: `${lines.join("\n")}\n`, heldBack };
}
