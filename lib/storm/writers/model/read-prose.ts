import { makeSentence, mapSentences, type Section, withUniqueIds } from "#lib/domain/article/body";
import { parseProse } from "#lib/domain/prose/parse-prose";
import { marker } from "#lib/domain/prose/syntax";
import { splitSentences } from "#lib/domain/text/sentences";
import type { Labels } from "./fact-lines";

const CODE = /(^ *```[\s\S]*?(?:^ *```|(?![\s\S]))|`[^`\n]+`)/m;
const LABEL = String.raw`\^?F\d{1,4}`;
const LABELS = String.raw`${LABEL}(?:\s?[,;、–-]\s?(?:${LABEL}|\d{1,4}))*`;
const CITATION = new RegExp(
  String.raw`( ?)(?:[[【［]\s?(${LABELS})\s?[\]】］](?:\(L\d+\))?|[(（](${LABELS})[)）])`,
  "gi",
);
// Ids are never shown to a model, and it has no numbered sources. `a[0]` follows a letter, and is left alone.
const FOREIGN_CITATION = / ?(?:\[@[^\]\n]{0,400}\]|(?<![\p{L}\p{N}_])\[\^?\d{1,3}\](?!\()|\[[SN]\d{1,3}\])/gu;

// A line written as the facts were given, with its only label first.
const LABEL_FIRST = /^( *(?:[-*+] |\d+\. )?)(\[F\d+\]):? ((?:(?!\[F\d).)+)$/gm;
// A small model copies the notes that stand around the facts in its prompt.
const COPIED_LINE = /^ *(?:From|Under|Meaning): (?:(?!\[F\d).)*$\n?/gm;
const COPIED_KIND = /^( *(?:[-*+] |\d+\. )?)(\[F\d+\]:? )?\((list item|step|table row)\) /gm;

const REFERENCES_HEADING = /^\W{0,8}(?:references?|sources?|citations?|bibliography|footnotes|works cited)\W{0,4}$/i;
const REFERENCE_ENTRY = /^\s*(?:[-*+]\s+|\d+\.\s+)?\**(?:\[\^?F?\d+\]|F\d+:)[*:]*\s+[^\s[]/i;
const TITLE_LINE = /^(?:#{1,6}\s.*|\*\*.{1,40}\*\*[:：]?|.{1,30}[:：]|[-*_]{3,})$/;

/** Cuts off a list of references: by its heading, or in any language by its last lines starting with labels. */
function withoutReferences(markdown: string, headings: string[]): string {
  const lines = markdown.trimEnd().split("\n");
  const isPlanned = (line: string) => headings.some((heading) => line.toLowerCase().includes(heading.toLowerCase()));
  let inCode = false;
  const titled = lines.findIndex((line) => {
    if (line.trimStart().startsWith("```")) inCode = !inCode;
    return !inCode && REFERENCES_HEADING.test(line.trim()) && !isPlanned(line);
  });
  if (titled >= 0) return lines.slice(0, titled).join("\n");

  const last = lines.findLastIndex((line) => line.trim() && !REFERENCE_ENTRY.test(line));
  const before = lines.slice(0, last + 1);
  // Without ordinary citations before them, these lines are the text itself, with each label put first.
  const cites = (line: string) => !REFERENCE_ENTRY.test(line) && line.match(CITATION);
  if (last === lines.length - 1 || !before.some(cites)) return markdown;
  return (TITLE_LINE.test(lines[last]?.trim() ?? "") ? before.slice(0, -1) : before).join("\n");
}

/** The numbers in `F1, F3` or `F1-F3`. */
function numbersIn(labels: string): number[] {
  return [...labels.matchAll(/(\d+)(?:\s?[–-]\s?\^?F?(\d+))?/gi)].flatMap(([, from, to = from]) =>
    Array.from(
      { length: Math.min(20, Math.max(1, Number(to) - Number(from) + 1)) },
      (_, index) => Number(from) + index,
    ),
  );
}

/** Puts a citation after every sentence of a text. */
export function citeEachSentence(text: string, citation: string): string {
  return splitSentences(text)
    .map(({ start, end }) => text.slice(start, end) + citation)
    .join(" ");
}

function withMarkers(text: string, { facts, links }: Labels): string {
  return text
    .replace(FOREIGN_CITATION, "")
    .replace(COPIED_LINE, "")
    .replace(COPIED_KIND, (_, bullet: string, label = "", kind) => (bullet || (kind === "step" ? "1. " : "- ")) + label)
    .replace(
      LABEL_FIRST,
      (_, bullet: string, label: string, line: string) => bullet + citeEachSentence(line, ` ${label}`),
    )
    .replace(CITATION, (whole, space: string, bracketed?: string, parenthesised?: string) => {
      const ids = numbersIn(bracketed ?? parenthesised ?? "").flatMap((number) => facts.get(`F${number}`) ?? []);
      // "Open help (F1)" names a key. Only a model that never uses brackets is taken to cite this way.
      if (parenthesised && (ids.length === 0 || /\[F\d/.test(text))) return whole;
      return ids.length ? space + ids.map(marker).join("") : "";
    })
    .replace(
      /\]\((L\d+)\)/g,
      (_, label: string) => `](<${links.get(label)?.replace(/[<>\s]/g, encodeURIComponent) ?? ""}>)`,
    );
}

/** A model's Markdown, whole or so far, with `[@factId]` for its labels. `headings` are the ones that were planned. */
export function markedProse(reply: string, labels: Labels, headings: string[] = []): string {
  const unwrapped = reply.trim().replace(/^```(?:markdown|md)\s*\n([\s\S]*?)(?:\n```)?$/i, "$1");
  return withoutReferences(unwrapped, headings)
    .split(CODE)
    .map((part, index) => (index % 2 ? part : withMarkers(part, labels)))
    .join("");
}

/** Parses marked prose. Only the sources' own links survive, and nothing that a model typed is shown as a quotation. */
export function readProse(markdown: string, { facts, links }: Labels, moreLinks: string[] = []): Section[] {
  const given = new Set(facts.values());
  const known = new Set([...links.values(), ...moreLinks].map((address) => URL.parse(address)?.href ?? address));
  const sections = mapSentences(parseProse(markdown, [...links.values(), ...moreLinks]), (sentence) => {
    const spans = sentence.spans.filter(
      ({ kind, href }) => kind !== "image" && (kind !== "link" || (href && known.has(URL.parse(href)?.href ?? href))),
    );
    return [
      {
        ...sentence,
        ...makeSentence(
          { text: sentence.text, spans },
          sentence.factIds.filter((id) => given.has(id)),
        ),
      },
    ];
  });
  const unquoted = sections.map((section) => ({
    ...section,
    blocks: section.blocks.map(({ quotation: _quotation, ...block }) => block),
  }));
  return withUniqueIds(unquoted);
}
