import type { Nodes } from "mdast";
import { makeSentence } from "#lib/domain/article/body";
import type { TextKind } from "#lib/domain/library/document";
import type { RichText } from "#lib/domain/text/rich-text";
import { proseMarkdown } from "../prose/prose-markdown";
import { readLine } from "../prose/read-inline";
import { marker, readMarkdown } from "../prose/syntax";

/** Text to add to the editor's Markdown. Nothing is ever taken out. */
export type Insertion = { at: number; text: string };

const UNBROKEN = ["inlineCode", "link", "image", "sign", "strong", "emphasis"];

const startOf = (node: Nodes) => node.position?.start.offset ?? 0;
const endOf = (node: Nodes) => node.position?.end.offset ?? 0;

function nodesAround(node: Nodes, at: number): Nodes[] {
  const inner = "children" in node && node.children.findLast((child) => startOf(child) <= at && at <= endOf(child));
  return inner ? [inner, ...nodesAround(inner, at)] : [];
}

export function citedMarkdown(words: RichText, factIds: string[], kind: TextKind = "prose"): string {
  const block = {
    kind: kind === "code" ? kind : ("prose" as const),
    depth: 0,
    sentences: [makeSentence(words, factIds)],
  };
  return proseMarkdown([{ heading: null, level: 1, blocks: [block] }]).trim();
}

/** At the cursor, or just after the word, link or code that it is in. Null where there is no sentence to cite. */
export function citationAt(markdown: string, cursor: number, factId: string): Insertion | null {
  const at = markdown.slice(0, cursor).trimEnd().length;
  const around = nodesAround(readMarkdown(markdown), at);
  const code = around.find(({ type }) => type === "code");
  if (code)
    return { at: endOf(code), text: `\n${" ".repeat((code.position?.start.column ?? 1) - 1)}${marker(factId)}` };
  const whole = around.find(({ type }) => UNBROKEN.includes(type));
  const row = around.find(({ type }) => type === "tableRow");
  const inHeader = around.some((node) => node.type === "table" && node.children[0] === row);
  if (row ? inHeader : !around.some(({ type }) => type === "paragraph")) return null;
  // Past a row's last bar, a marker would start a cell of its own.
  if (row && at === endOf(row) && markdown[at - 1] === "|") return citationAt(markdown, at - 1, factId);
  const restOfWord = /^[\p{Script=Latin}\p{N}]*/u.exec(markdown.slice(at, at + 80))?.[0].length ?? 0;
  return { at: whole ? endOf(whole) : at + restOfWord, text: marker(factId) };
}

function paragraphAt(markdown: string, at: number, text: string): Insertion {
  return {
    at,
    text: `${at > 0 ? "\n\n" : ""}${text}${/^(?:\n\n|\n?$)/.test(markdown.slice(at, at + 2)) ? "" : "\n\n"}`,
  };
}

/** A paragraph of its own, after the paragraph, list or table that holds the cursor. */
export function paragraphAfter(markdown: string, cursor: number, text: string): Insertion {
  const block = readMarkdown(markdown).children.findLast((node) => startOf(node) <= cursor);
  return paragraphAt(markdown, block ? endOf(block) : 0, text);
}

/** At the end of the named section's own text (null: the lead's), or of the article if that section is gone. */
export function paragraphInSection(markdown: string, heading: string | null, text: string): Insertion {
  const blocks = readMarkdown(markdown).children;
  const start = blocks.findIndex((node) => node.type === "heading" && readLine(node.children).text.trim() === heading);
  const next = blocks.findIndex((node, index) => index > start && node.type === "heading");
  const gone = heading !== null && start < 0;
  const last = gone || next < 0 ? blocks.at(-1) : blocks[next - 1];
  return paragraphAt(markdown, last ? endOf(last) : 0, text);
}
