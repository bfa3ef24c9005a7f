import { stringify } from "yaml";
import type { Article } from "#lib/domain/article/article";
import { makeSentence } from "#lib/domain/article/body";
import { proseMarkdown } from "#lib/domain/prose/prose-markdown";
import { writeMarkdown } from "#lib/domain/prose/syntax";
import type { RichText } from "#lib/domain/text/rich-text";
import { type CitedText, citedText, type ExportOptions } from "./cited-text";
import { articleLanguage, isoDate } from "./references";

const joined = (parts: string[]) =>
  `${parts
    .map((part) => part.trim())
    .filter(Boolean)
    .join("\n\n")}\n`;

function titleLine({ title }: Article): string {
  const text = { type: "text" as const, value: title.replace(/\s+/g, " ") };
  return writeMarkdown({ type: "root", children: [{ type: "heading", depth: 1, children: [text] }] });
}

function inline(text: RichText): string {
  const block = { kind: "prose" as const, depth: 0, sentences: [makeSentence(text, [])] };
  return proseMarkdown([{ heading: null, level: 1, blocks: [block] }], () => "").trim();
}

function bodyWith({ sections, references }: CitedText, cite: (number: number | undefined) => string): string {
  return proseMarkdown(sections, (id) => cite(references.get(id)?.number));
}

/** With `[1]` and a reference list, which read well as plain text. */
export function numberedMarkdown(article: Article): string {
  const cited = citedText(article, { citations: true });
  const list = [...cited.references.values()].map(({ number, text }) => `${number}. ${inline(text)}`);
  const references = list.length > 0 ? ["## References", list.join("\n")] : [];
  return joined([titleLine(article), bodyWith(cited, (number) => `[${number}]`), ...references]);
}

/** With front matter and `[^1]` footnotes, for a docs repository or a static site. */
export function footnotedMarkdown(article: Article, references?: ExportOptions["references"]): string {
  const { title, brief, id, number: revision, writer, savedAt } = article;
  const fields = { title, lang: articleLanguage(article), date: isoDate(savedAt) };
  // Quoted, because a YAML 1.1 reader takes the language `no` for false.
  const yaml = stringify(
    { ...fields, stormdesk: { id, revision, topic: brief.topic, writer } },
    { lineWidth: 0, defaultStringType: "QUOTE_DOUBLE", defaultKeyType: "PLAIN", doubleQuotedAsJSON: true },
  );
  const cited = citedText(article, { citations: true, references });
  const notes = [...cited.references.values()].map(({ number, text }) => `[^${number}]: ${inline(text)}`);
  const body = bodyWith(cited, (number) => `[^${number}]`);
  return joined([`---\n${yaml}---`, titleLine(article), body, notes.join("\n")]);
}

export function cleanMarkdown(article: Article): string {
  return joined([titleLine(article), bodyWith(citedText(article, { citations: false }), () => "")]);
}
