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

/** After a sentence's stop and all its citations. A cut anywhere else could part a citation from its words. */
const CITED_SENTENCE_END = /(?<=\p{Sentence_Terminal}(?:\[@\w+\])+)(?!\[@)/u;

type Versions = { o: string[]; a: string[]; b: string[] };

/** Neighbouring sentences, of which each was changed by one person at most. */
function sideBySide({ o: base, a: mine, b: theirs }: Versions): (string | null)[] {
  if (mine.length !== base.length || theirs.length !== base.length) return [null];
  return base.map((was, at) => {
    const changed = [...new Set([mine[at], theirs[at]])].filter((now) => now !== was);
    return changed.length > 1 ? null : (changed[0] ?? was);
  });
}

/** One paragraph or item in which the two changed different sentences. A table's row is a single claim. */
function mergeSentences({ o, a, b }: Versions): string[] | null {
  if ([o, a, b].some((lines) => lines.length !== 1 || lines.join("").startsWith("|"))) return null;
  const sentencesOf = (lines: string[]) => lines.join("").split(CITED_SENTENCE_END);
  const merged = diff3Merge(sentencesOf(a), sentencesOf(o), sentencesOf(b)).flatMap(({ ok = [], conflict }) =>
    conflict ? sideBySide(conflict) : ok,
  );
  return merged.includes(null) ? null : [merged.join("")];
}

/** Merges lines, which are paragraphs, items and rows, and within a line its cited sentences. */
export function mergeDrafts(base: Draft, mine: Draft, theirs: Draft): Merge {
  const parts = diff3Merge(linesOf(mine), linesOf(base), linesOf(theirs)).map(
    ({ ok = [], conflict }): string[] | Clash =>
      conflict ? (mergeSentences(conflict) ?? { mine: conflict.a, theirs: conflict.b }) : ok,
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
