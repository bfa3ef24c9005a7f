import type { Article } from "#lib/domain/article/article";
import { type Block, directionOfSections, type Sentence } from "#lib/domain/article/body";
import { type Branch, blockTree } from "#lib/domain/prose/block-tree";
import { gapAfter } from "#lib/domain/prose/gap";
import { cellsOf, columnsOf } from "#lib/domain/prose/rows";
import { type Piece, spanTree } from "#lib/domain/prose/span-tree";
import type { RichText } from "#lib/domain/text/rich-text";
import { safeHref, sitePath } from "#lib/domain/text/safe-href";
import { citedText, type ExportOptions } from "./cited-text";
import { articleLanguage } from "./references";

const STYLE = `
html { color-scheme: light dark; }
body { max-width: 44rem; margin: 2.5rem auto; padding: 0 1rem; font: 1.0625rem/1.6 Georgia, serif; overflow-wrap: break-word; }
h1, h2, h3 { line-height: 1.25; break-after: avoid; }
h2 { margin-top: 2em; }
a { color: light-dark(#274183, #a3bcf7); }
sup { font: 0.7em/0 system-ui, sans-serif; }
sup a { text-decoration: none; }
code { font: 0.875em ui-monospace, monospace; }
pre { padding: 0.75rem 1rem; border: 1px solid #8885; border-radius: 0.375rem; white-space: pre-wrap; }
blockquote { margin-inline: 0; padding-inline-start: 1rem; border-inline-start: 3px solid #8885; }
table { width: 100%; margin-block: 1em; border-collapse: collapse; font-size: 0.9em; }
th, td { padding: 0.4em 0.6em; border: 1px solid #8885; text-align: start; vertical-align: top; }
li > p { margin-block: 0.25em; }
tr, footer li { break-inside: avoid; }
footer { margin-top: 3em; border-top: 1px solid #8885; font: 0.8125rem/1.5 system-ui, sans-serif; }
:target { background: #fc04; }
@media print { html { color-scheme: light; } body { margin: 0; max-width: none; font-size: 11pt; } @page { margin: 2cm; } }
`;

type Cite = (sentence: Sentence) => string;

const escaped = (text: string) => text.replace(/[&<>"]/g, (letter) => `&#${letter.charCodeAt(0)};`);
const tag = (name: string, inner: string) => `<${name}>${inner}</${name}>`;

function pieceHtml(piece: Piece): string {
  if (typeof piece === "string") return escaped(piece);
  const inner = piece.children.map(pieceHtml).join("");
  const href = safeHref(piece.span.href) ?? sitePath(piece.span.href);
  if (piece.span.kind === "link") return href ? `<a href="${escaped(href)}">${inner}</a>` : inner;
  // An image is only ever its label: nothing is loaded from a source's address.
  if (piece.span.kind === "image") return inner;
  return tag(piece.span.kind === "emphasis" ? "em" : piece.span.kind, inner);
}

const richHtml = (text: RichText) => spanTree(text).map(pieceHtml).join("");

function tableHtml(block: Block, cite: Cite): string {
  const columns = columnsOf(block);
  const header = columns.map((name) => `<th scope="col">${escaped(name)}</th>`).join("");
  const rows = block.sentences.map((row) => {
    const cells = cellsOf(row).map(richHtml);
    const padded = columns.map((_, index) => (cells[index] ?? "") + (index === cells.length - 1 ? cite(row) : ""));
    return tag("tr", padded.map((cell) => tag("td", cell)).join(""));
  });
  return tag("table", (columns.some(Boolean) ? tag("thead", tag("tr", header)) : "") + tag("tbody", rows.join("\n")));
}

function contentHtml(block: Block, cite: Cite): string {
  const label = block.label ? tag("strong", escaped(`${block.label}:`)) : "";
  const above = label && tag("p", label);
  if (block.kind === "row") return above + tableHtml(block, cite);
  if (block.kind === "code") {
    const language = block.language ? ` class="language-${escaped(block.language.split(" ")[0] ?? "")}"` : "";
    const listing = (code: Sentence) => tag("pre", `<code${language}>${escaped(code.text)}</code>`);
    return above + block.sentences.map(listing).join("");
  }
  const text = block.sentences.map((sentence) => richHtml(sentence) + cite(sentence) + gapAfter(sentence)).join("");
  return tag("p", `${label} ${text}`.trim());
}

function branchHtml(branch: Branch, cite: Cite): string {
  const blockHtml = (block: Block) =>
    block.quotation ? tag("blockquote", contentHtml(block, cite)) : contentHtml(block, cite);
  if (!branch.list) return blockHtml(branch.block);
  const items = branch.items.map(({ block, nested }) =>
    tag("li", blockHtml(block) + nested.map((inner) => branchHtml(inner, cite)).join("")),
  );
  if (branch.start !== undefined) return `<ol start="${branch.start}">${items.join("\n")}</ol>`;
  return tag(branch.list === "step" ? "ol" : "ul", items.join("\n"));
}

/** The title, body and references, as markup to paste into another editor. */
export function articleHtml(article: Article, options: ExportOptions): string {
  const { sections, references: cited } = citedText(article, options);
  const link = (id: string) => `<a href="#ref-${cited.get(id)?.number}">[${cited.get(id)?.number}]</a>`;
  const cite: Cite = ({ factIds }) => (factIds.length > 0 ? tag("sup", factIds.map(link).join("")) : "");
  const body = sections.flatMap(({ heading, level, blocks }) => [
    ...(heading === null ? [] : [tag(level <= 2 ? "h2" : "h3", escaped(heading))]),
    ...blockTree(blocks).map((branch) => branchHtml(branch, cite)),
  ]);
  const references = [...cited.values()].map(
    ({ number, text }) => `<li id="ref-${number}" value="${number}">${richHtml(text)}</li>`,
  );
  const footer =
    references.length > 0 ? [tag("footer", `<h2 lang="en">References</h2>${tag("ol", references.join("\n"))}`)] : [];
  return [tag("h1", escaped(article.title)), ...body, ...footer].join("\n");
}

/** One file, which loads nothing and runs nothing. */
export function htmlFile(article: Article, options: ExportOptions): string {
  return `<!doctype html>
<html lang="${escaped(articleLanguage(article))}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${escaped(article.title)}</title>
<style>${STYLE}</style>
</head>
<body>
<main dir="${directionOfSections(article.sections)}">
${articleHtml(article, options)}
</main>
</body>
</html>
`;
}
