import {
  RstBulletListItem,
  RstCitationDef,
  RstDefinitionListItem,
  RstDirective,
  RstEnumeratedList,
  RstFieldListItem,
  RstFootnoteDef,
  RstHyperlinkTarget,
  type RstNode,
  RstOptionListItem,
  RstSection,
  RstSubstitutionDef,
  RstTable,
  RstTableCell,
} from "rst-compiler";
import type { Reading, SourceFile } from "../../block";
import { decode } from "../decode";
import { htmlBlocks } from "../html/blocks";
import { codeBlock, element, escapeHtml } from "../html/write";
import { dedent, folderOf, foldersAbove, type Included, Includes } from "../includes";
import { Warnings } from "../warnings";
import { directiveHtml } from "./directives";
import { inlineHtml } from "./inline";
import { nameOf, noteId, type Page } from "./page";
import { directiveOf, rstParser } from "./parse";

const LIST_TYPES = { Arabic: "", AlphabetLower: "a", AlphabetUpper: "A", RomanLower: "i", RomanUpper: "I" };
const ELEMENTS: Record<string, string> = {
  BulletList: "ul",
  FieldList: "ul",
  OptionList: "ul",
  Blockquote: "blockquote",
  TableRow: "tr",
  LineBlock: "div",
};
/** A file's first fields, if they are these, are settings. */
const SETTINGS = /^(?:orphan|tocdepth|nosearch|nocomments|hide-toc|no-search)$/;

function define(node: RstSubstitutionDef, page: Page): void {
  const character = (code: string) => {
    const number = /^(?:0x|x|\\x|U\+|u|\\u|&#x)([\da-f]{1,5});?$/i.exec(code)?.[1];
    return number ? String.fromCodePoint(Number.parseInt(number, 16)) : code;
  };
  const content = [...node.initContent, ...node.children];
  const text = content.map(({ textContent }) => textContent).join(" ");
  page.substitutions.set(nameOf(node.needle), () => {
    if (node.directive === "unicode")
      return escapeHtml(
        text
          .replace(/\s\.\. .*/s, "")
          .split(/\s+/)
          .map(character)
          .join(""),
      );
    if (node.directive === "image") return element("img", "", { src: text, alt: node.config?.getField("alt") ?? "" });
    return node.directive === "replace" ? render(content, page).replace(/<\/?p>/g, "") : "";
  });
}

/** An item that starts with a name, such as a field or an option. */
const named = (name: string, html: string) =>
  element("li", html.startsWith("<p>") ? html.replace("<p>", () => `<p>${name}: `) : name + html);

function nodeHtml(node: RstNode, page: Page): string {
  const inner = () => render(node.children, page);
  if (node instanceof RstDirective) return directiveHtml(directiveOf(node), page);
  if (node instanceof RstSection) return element(`h${Math.min(node.level, 6)}`, inlineHtml(node.children, page));
  if (node instanceof RstEnumeratedList) {
    const start = /\d+/.exec((node.children[0] as RstBulletListItem).bullet)?.[0];
    return element("ol", inner(), { type: LIST_TYPES[node.listType], start });
  }
  if (node instanceof RstBulletListItem) return element("li", inner());
  if (node instanceof RstDefinitionListItem) {
    const term = [node.term, ...node.classifiers].map((part) => inlineHtml(part, page)).join(": ");
    const html = render(node.definition, page);
    // A line that introduces an indented list is a definition only by accident.
    return element("p", /[.:!?]$/.test(term) ? term : `${element("strong", term)}:`) + html;
  }
  if (node instanceof RstFieldListItem) {
    return SETTINGS.test(node.nameText)
      ? ""
      : named(inlineHtml(node.name, page).replace(/^param /, ""), render(node.body, page));
  }
  if (node instanceof RstOptionListItem) {
    const options = node.options.map(({ name, delimiter = "", rawArgName = "" }) => name + delimiter + rawArgName);
    return named(element("code", escapeHtml(options.join(", "))), inner());
  }
  if (node instanceof RstTable)
    return element("table", element("thead", render(node.headRows, page)) + render(node.bodyRows, page), {
      class: "tableblock",
    });
  if (node instanceof RstTableCell)
    return element("td", inner(), { rowspan: String(node.rowSpan), colspan: String(node.colSpan) });
  if (node instanceof RstFootnoteDef || node instanceof RstCitationDef)
    return element("li", inner(), { id: noteId(page, node.label, "note") });
  if (node instanceof RstSubstitutionDef) define(node, page);
  else if (node instanceof RstHyperlinkTarget) {
    if (node.isAnonymous) page.anonymous.push(node.target);
    else if (node.target) page.targets.set(nameOf(node.label), node.target);
  } else if (node.nodeType === "LiteralBlock") return codeBlock(dedent(node.rawTextContent), page.highlight.language);
  else if (node.nodeType === "DoctestBlock") return codeBlock(node.rawTextContent, "pycon");
  else if (node.children[0]?.isInlineNode && node.nodeType !== "Comment") {
    // "::" announces a literal block.
    return element(
      "p",
      inlineHtml(node.children, page)
        .replace(/(?:^|\s+)::$/, "")
        .replace(/::$/, ":"),
    );
  } else if (node.nodeType !== "Comment")
    return ELEMENTS[node.nodeType] ? element(ELEMENTS[node.nodeType] ?? "", inner()) : inner();
  return "";
}

function render(nodes: readonly RstNode[], page: Page): string {
  let labels: string[] = [];
  const parts = nodes.map((node) => {
    if (node instanceof RstSection) for (const label of labels) page.titles.set(label, node.textContent);
    labels = node instanceof RstHyperlinkTarget ? [...labels, nameOf(node.label)] : [];
    return nodeHtml(node, page);
  });
  return parts.join("");
}

/** Read as Sphinx renders it, as far as the source's own files tell. */
export async function readRst(file: SourceFile): Promise<Reading[]> {
  const [text, lasting] = [decode(file), new Warnings()];
  const [includes, parse] = [new Includes(file, lasting), rstParser(lasting)];
  const loaded = new Map<string, Included | undefined>();
  const known = { targets: new Map(), titles: new Map(), substitutions: new Map(), anonymous: [] as string[] };
  // A name may be used before it is defined, even in another file. So it is rendered until a pass learns nothing new.
  for (let isComplete = false; ; ) {
    const wanted = new Map<string, [target: string, chain: string[]]>();
    const included = (target: string, chain: string[]) => {
      const key = [...chain, target].join("\n");
      if (!loaded.has(key)) wanted.set(key, [target, chain]);
      return loaded.get(key);
    };
    const [warnings, before] = [new Warnings(), known.anonymous.length];
    const page = {
      ...known,
      chain: [file.name],
      includes,
      warnings,
      counts: new Map(),
      highlight: {},
      included,
      parse,
      render,
    };
    const html = render(parse(text), page);
    if (isComplete) return [{ blocks: htmlBlocks(html, warnings), warnings: [...lasting.list(), ...warnings.list()] }];
    known.anonymous.splice(0, before);
    isComplete = wanted.size === 0;
    for (const [key, [target, chain]] of wanted) {
      // Sphinx looks beside the document, and Docutils beside the file that asks.
      const folders = target.startsWith("/")
        ? foldersAbove(chain).toReversed()
        : [folderOf(chain), folderOf(chain.slice(0, 1))];
      loaded.set(key, await includes.load(target, chain, folders));
    }
  }
}
