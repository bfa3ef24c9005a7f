import Papa from "papaparse";
import type { RstNode } from "rst-compiler";
import { codeBlock, element, escapeHtml } from "../html/write";
import { dedent, linesIn } from "../includes";
import { LEFT_OUT } from "../warnings";
import type { Page } from "./page";
import type { Directive } from "./parse";

const CALLOUTS: Record<string, string> = {
  note: "note",
  seealso: "note",
  tip: "tip",
  hint: "tip",
  important: "important",
  attention: "important",
  warning: "warning",
  caution: "caution",
  danger: "danger",
  error: "danger",
};
const VERSIONS: Record<string, string> = {
  versionadded: "Added in version",
  versionchanged: "Changed in version",
  versionremoved: "Removed in version",
  deprecated: "Deprecated since version",
};
/** These steer the build, or make navigation. */
const UNSHOWN =
  /^(?:(?:\w+:)?(?:current)?module|toctree|contents|index|meta|role|default-(?:role|domain)|(?:rst-|css)?class|sectnum|tabularcolumns|todo|test(?:setup|cleanup)|(?:section|module|code)author|program|title|header|footer|target-notes)$/;
const CODE =
  /^(?:code|code-block|sourcecode|doctest|testcode|testoutput|ipython|prompt|math|productionlist|parsed-literal)$/;
const LABELLED = /^(?:tab|group-tab|tab-item|admonition|topic|sidebar|dropdown|collapse|(?:grid-item-)?card)$/;
const WRAPPERS =
  /^(?:tabs|tab-set(?:-code)?|container|compound|glossary|hlist|grid(?:-item)?|epigraph|highlights|pull-quote|centered|line-block)$/;
const DESCRIPTION =
  /^(?:\w+:[\w:-]+|function|class|method|attribute|data|exception|property|decorator|option|cmdoption|envvar|confval|describe|object|(?:class|static)method)$/;

const markup = (text: string, page: Page) => page.render(page.parse(text), page);
const plainOf = (html: string) =>
  html.replace(/<[^>]*>/g, "").replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code));
const labelled = (label: string, html: string, callout?: string) =>
  element("div", html, { "data-label": label, "data-callout": callout });

/** The lines of a Python class or function, such as "Client.send". */
function pythonObject(text: string, name: string): string {
  return name.split(".").reduce((code, part) => {
    const start = new RegExp(
      `^(?:@.*\\n)*(?:async )?(?:def|class) ${part.replace(/\W/g, "")}\\b.*(?:\\n(?:[ )].*)?(?=\\n|$))*`,
      "m",
    );
    const [found = ""] = start.exec(code === text ? code : dedent(code.replace(/^\S.*\n/gm, ""))) ?? [];
    return found;
  }, text);
}

function include({ name, argument, options }: Directive, page: Page): string {
  // The standard files only define characters.
  if (/^<.*>$/.test(argument)) return "";
  const file = page.included(argument.replace(/\s*\n\s*/g, ""), page.chain);
  if (!file) return "";
  const [start, end] = [
    options.get("start-after") ?? options.get("start-at"),
    options.get("end-before") ?? options.get("end-at"),
  ];
  let text = page.includes.between(file, start, end);
  const isCode = name === "literalinclude";
  if (text && options.has("start-at"))
    text = `${file.text
      .slice(0, file.text.indexOf(start ?? ""))
      .split("\n")
      .at(-1)}${start}${text}`;
  else if (isCode && start) text = text.replace(/^.*\n?/, "");
  if (text && options.has("end-at")) text += `${end}${file.text.split(end ?? "")[1]?.split("\n")[0] ?? ""}`;
  else if (end) text = text.replace(isCode ? /\n?.*$/ : /\n\.\. *$/, "");
  const [object, lines] = [options.get("pyobject"), options.get("lines")];
  if (object) text = pythonObject(text, object);
  if (object && !text) page.includes.missingPart(file.chain, object);
  if (lines) text = linesIn(text, lines.split(","));
  text = text
    .split("\n")
    .slice(Number(options.get("start-line") ?? 0), Number(options.get("end-line") ?? Infinity))
    .join("\n");
  if (isCode || options.has("literal") || options.has("code"))
    return codeBlock(dedent(text), options.get("language") ?? options.get("code"));
  return markup(text, { ...page, chain: file.chain });
}

function table(rows: string[][], headerRows: number): string {
  const row = (cells: string[], at: number) =>
    element("tr", cells.map((cell) => element(at < headerRows ? "th" : "td", cell)).join(""));
  return element("table", rows.map(row).join(""), { class: "tableblock" });
}

function listTable({ options, body }: Directive, page: Page): string {
  const items = (nodes: readonly RstNode[]) =>
    nodes.flatMap((list) => (list.nodeType === "BulletList" ? list.children : []));
  const rows = items(page.parse(body)).map((row) =>
    items(row.children).map((cell) => page.render(cell.children, page)),
  );
  return table(rows, Number(options.get("header-rows") ?? 0));
}

function csvTable({ options, body }: Directive, page: Page): string {
  const path = options.get("file") ?? options.get("url");
  const delimiter = { tab: "\t", space: " " }[options.get("delim") ?? ""] ?? options.get("delim") ?? ",";
  const rowsOf = (text = "", separator = delimiter) =>
    Papa.parse<string[]>(
      text.replace(/"(?:[^"]|"")*"|(?<=[,;]) +(?=")/g, (part) => part.trimStart()),
      { delimiter: separator, skipEmptyLines: true },
    ).data;
  const header = options.get("header");
  const head = rowsOf(header, header?.includes(delimiter) ? delimiter : ",");
  const rows = [...head, ...rowsOf(path ? page.included(path, page.chain)?.text : body)];
  const cell = (text: string) => (/^\W*$/.test(text) ? escapeHtml(text) : markup(text.trim(), page));
  return table(
    rows.map((row) => row.map(cell)),
    head.length + Number(options.get("header-rows") ?? 0),
  );
}

function code({ name, argument, options, body }: Directive, page: Page): string {
  const caption = markup(options.get("caption") ?? "", page);
  if (/^(?:math|productionlist|parsed-literal)$/.test(name)) {
    const text = `${argument}\n${body}`.trim();
    return codeBlock(
      name === "parsed-literal" ? plainOf(markup(text, page)) : text,
      name === "math" ? "latex" : undefined,
    );
  }
  // Some leave out the empty line before the code.
  const [language, ...lines] = argument.split("\n");
  return (
    caption +
    codeBlock(
      [...lines, body].join("\n"),
      /code/.test(name) && name !== "testcode" ? language || page.highlight.language : undefined,
    )
  );
}

/** A directive as Sphinx and its common extensions show it. One that is not known keeps its text, and is named. */
export function directiveHtml(directive: Directive, page: Page): string {
  const { name, argument, options, body } = directive;
  const [first = "", ...rest] = argument.split("\n");
  const label = () => plainOf(markup(argument, page));
  const leaveOut = (cause: string) => page.warnings.add(cause, `${name} ${first}`) ?? "";
  if (name === "highlight") page.highlight.language = first;
  if (name === "highlight" || (UNSHOWN.test(name) && !(name === "class" && /[A-Z(]/.test(argument))))
    return name.endsWith("class") ? markup(body, page) : "";
  if (CODE.test(name)) return code(directive, page);
  if (Object.hasOwn(CALLOUTS, name))
    return labelled(
      name === "seealso" ? "See also" : "",
      markup(`${argument}\n\n${body}`, page),
      name === "seealso" ? undefined : CALLOUTS[name],
    );
  if (Object.hasOwn(VERSIONS, name)) {
    const [, version = "", words = ""] = /^(\S*)\s*(.*)$/s.exec(argument) ?? [];
    const [title, html] = [escapeHtml(`${VERSIONS[name]} ${version}`), markup(`${words}\n\n${body}`, page)];
    return html.startsWith("<p>")
      ? html.replace("<p>", () => `<p>${title}: `)
      : element("p", title + (html ? ":" : ".")) + html;
  }
  if (LABELLED.test(name))
    return labelled(
      label(),
      markup(body, page),
      name === "admonition" ? (CALLOUTS[options.get("class") ?? ""] ?? "note") : undefined,
    );
  if (WRAPPERS.test(name)) return markup(/^(?:container|grid)/.test(name) ? body : `${argument}\n\n${body}`, page);
  switch (name) {
    case "include":
    case "literalinclude":
      return include(directive, page);
    case "code-tab":
      return labelled(first.replace(/^\S+ +/, ""), codeBlock(body, first.split(" ")[0]));
    case "only":
    case "ifconfig":
      if (/^(?:not html|latex|man|texinfo|epub)$/.test(argument)) return "";
      return labelled(/\b(?:html|latex)\b/.test(argument) ? "" : `Only if ${argument}`, markup(body, page));
    case "rubric":
      return /^footnotes$/i.test(argument) ? "" : element("p", element("strong", escapeHtml(label())));
    case "image":
    case "figure":
      return element("p", element("img", "", { src: first })) + markup(body, page);
    case "table":
      return markup(argument, page) + markup(body, page);
    case "list-table":
      return markup(argument, page) + listTable(directive, page);
    case "csv-table":
      return markup(argument, page) + csvTable(directive, page);
    case "raw":
      return first === "html" && !options.has("file") && !options.has("url")
        ? `${rest.join("\n")}\n${body}`
        : leaveOut(LEFT_OUT.embedded);
  }
  if (/^auto|^(?:click|argparse|program-output|command-output)/.test(name))
    return leaveOut(LEFT_OUT.generated) + (name === "autosummary" ? "" : markup(body, page));
  if (/graph|^(?:mermaid|uml|plantuml|plot|youtube|video)$|diag/.test(name)) return leaveOut(LEFT_OUT.embedded);
  if (!DESCRIPTION.test(name) && name !== "class")
    page.warnings.add("Unknown directives were read as plain text", name);
  const heading = name.startsWith("http:") ? `${name.slice(5).toUpperCase()} ${first}` : first;
  // What is no name or signature is the start of the text.
  if (!DESCRIPTION.test(name) && /\s\S+\s/.test(argument)) return markup(`${argument}\n\n${body}`, page);
  return body ? labelled(heading, markup(body, page)) : element("p", element("code", escapeHtml(heading)));
}
