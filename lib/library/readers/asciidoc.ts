import { posix } from "node:path";
import { convert, Extensions, MemoryLogger } from "@asciidoctor/core";
import { type Element, type ParentNode, Text } from "domhandler";
import { DomUtils } from "htmlparser2";
import type { Reading, SourceFile } from "../block";
import { decode } from "./decode";
import { htmlBlocks } from "./html/blocks";
import { childElements, hasClass } from "./html/elements";
import { parseHtml } from "./html/parse";
import { folderOf, type Included, Includes, linesIn } from "./includes";
import { tidy } from "./inline-text";
import { LEFT_OUT, Warnings } from "./warnings";

const TAG = /\b(tag|end)::(\S+?)\[\](?=$|\s)/;
const ANTORA = /^(?:(?<module>[\w-]+):)?(?<family>partial|example|page)\$(?<path>.*)$/;
const CHAIN = "\n";

/** The lines that `tags` select, such as "setup" or "**;!draft". The innermost tag that is named decides. */
function taggedLines({ text, chain }: Included, tags: string[], includes: Includes): string {
  const wanted = new Map(tags.map((tag) => [tag.replace(/^!/, ""), !tag.startsWith("!")]));
  const open = [wanted.get("**") ?? ![...wanted.values()].includes(true)];
  const lines = text.split("\n").filter((line) => {
    const [, edge, name = ""] = TAG.exec(line) ?? [];
    if (edge === "tag") open.push(wanted.get(name) ?? wanted.get("*") ?? open.at(-1) ?? false);
    else if (edge && open.length > 1) open.pop();
    return !edge && open.at(-1);
  });
  for (const [name, isWanted] of wanted) {
    if (isWanted && !name.startsWith("*") && !text.includes(`tag::${name}[]`)) includes.missingPart(chain, name);
  }
  return lines.join("\n");
}

/** Antora names a file by its module and family, as in "partial$intro.adoc". */
function placeOf(target: string, chain: string[]): [path: string, folder: string] {
  const { module, family, path } = ANTORA.exec(target)?.groups ?? {};
  const own = /^(.*?)\/?\b(?:pages|partials)\//.exec(chain[0] ?? "")?.[1] ?? "..";
  return path ? [path, posix.join(own, module ? `../${module}` : "", `${family}s`)] : [target, folderOf(chain)];
}

function includeExtension(name: string, includes: Includes) {
  const registry = Extensions.create();
  const chains = new Map<string, string[]>();
  registry.includeProcessor(function () {
    this.handles(() => true);
    this.process(async (_document, reader, target, attributes) => {
      const chain = chains.get(reader.file ?? "") ?? [name];
      const [path, folder] = placeOf(target, chain);
      const found = await includes.load(path, chain, [folder]);
      if (!found) return;
      const { lines, tag, tags = tag } = attributes;
      const text = lines
        ? linesIn(found.text, lines.split(/[;,]/))
        : tags
          ? taggedLines(found, tags.split(/[;,]/), includes)
          : found.text;
      const key = found.chain.join(CHAIN);
      chains.set(key, found.chain);
      reader.pushInclude(text, key, found.chain.at(-1), 1, attributes);
    });
  });
  return registry;
}

const withClass = (root: ParentNode, names: RegExp) =>
  DomUtils.findAll((element) => hasClass(element, names), root.children);

function takeText(element: Element | undefined): string {
  if (element) DomUtils.removeElement(element);
  return tidy(DomUtils.textContent(element ?? []));
}

/** Asciidoctor's boxes, terms and footnotes, in the forms that the HTML reader knows. */
function simplify(root: ParentNode): void {
  for (const box of withClass(root, /admonitionblock/)) {
    const [content] = withClass(box, /content/);
    const title = content && childElements(content, "div").find((child) => hasClass(child, /title/));
    box.attribs["data-label"] = takeText(title);
    box.children = content?.children ?? [];
  }
  for (const term of withClass(root, /hdlist1/).filter(({ name }) => name === "dt")) {
    const details = DomUtils.nextElementSibling(term);
    if (details?.name === "dd") details.attribs["data-label"] = takeText(term);
  }
  for (const note of withClass(root, /footnote/).filter(({ name }) => name === "div")) {
    DomUtils.removeElement(note.children.find((child) => child.type === "tag") ?? new Text(""));
    for (const text of note.children.slice(0, 2)) if (text instanceof Text) text.data = text.data.replace(/^\. /, "");
    note.name = "li";
  }
  // The numbers of callouts are no part of the code.
  for (const mark of withClass(root, /conum/)) DomUtils.removeElement(mark);
}

/** Read as Asciidoctor renders it. It runs in its secure mode, in which it opens no file or address itself. */
export async function readAsciidoc(file: SourceFile): Promise<Reading[]> {
  const [warnings, logger] = [new Warnings(), new MemoryLogger()];
  const html = await convert(decode(file), {
    safe: "secure",
    logger,
    extension_registry: includeExtension(file.name, new Includes(file, warnings)),
    attributes: {
      "attribute-missing": "warn",
      "showtitle@": "",
      "relfilesuffix@": ".adoc",
      "toc!": "",
      "icons!": "",
      "source-highlighter!": "",
      "table-caption!": "",
      "example-caption!": "",
      "figure-caption!": "",
    },
  });
  const root = parseHtml(String(html));
  simplify(root);
  for (const message of logger.getMessages()) {
    const attribute = /missing attribute: (\S+)/.exec(message.getText())?.[1];
    if (attribute && String(html).includes(`{${attribute}}`)) warnings.add(LEFT_OUT.unfilled, `{${attribute}}`);
    else if (!attribute && /WARN|ERROR|FATAL/.test(message.getSeverity()))
      warnings.add("Its markup has faults", message.getText());
  }
  const blocks = htmlBlocks(DomUtils.getOuterHTML(root, { encodeEntities: "utf8" }), warnings);
  return [{ blocks, warnings: warnings.list() }];
}
