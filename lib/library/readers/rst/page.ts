import type { RstNode } from "rst-compiler";
import type { Included, Includes } from "../includes";
import type { Warnings } from "../warnings";

/** What is known while one document is turned into HTML. */
export type Page = {
  /** The file being read, after those that included it. */
  chain: string[];
  includes: Includes;
  warnings: Warnings;
  /** Addresses by their name in lower case, and the headings that labels stand before. */
  targets: Map<string, string>;
  titles: Map<string, string>;
  substitutions: Map<string, () => string>;
  /** Anonymous links and automatic footnotes are matched by their order. */
  anonymous: string[];
  counts: Map<string, number>;
  /** The language of literal blocks. */
  highlight: { language?: string };
  /** A file that it includes, once that is loaded. */
  included(target: string, chain: string[]): Included | undefined;
  parse(text: string): readonly RstNode[];
  render(nodes: readonly RstNode[], page: Page): string;
};

export const nameOf = (label: string): string => label.replace(/^`|`$/g, "").replace(/\s+/g, " ").trim().toLowerCase();

/** 0, then 1, and so on, for each kind. */
export function nextOf({ counts }: Page, kind: string): number {
  const count = counts.get(kind) ?? 0;
  counts.set(kind, count + 1);
  return count;
}

/** A footnote's id, in the form that the HTML reader knows. */
export function noteId(page: Page, label: string, side: "mark" | "note"): string {
  const key = `note ${/^[#*]$/.test(label) ? label + nextOf(page, `${side} ${label}`) : nameOf(label)}`;
  if (!page.counts.has(key)) page.counts.set(key, nextOf(page, "notes"));
  return `fn${page.counts.get(key)}`;
}
