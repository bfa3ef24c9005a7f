import { LEFT_OUT, type Warnings } from "../warnings";
import { CLOSE_BOX, calloutOf, openBox, UNKNOWN } from "./marks";

const HIDDEN = "comment|mermaid";

/** A fenced block or an inline span, which every rewriting of the source must step over. */
export const CODE =
  /(?<code>^[ \t>]*(?:[-*+] +|\d+\. +)?(?<fence>`{3,}(?=[^`\n]*$)|~{3,})[\s\S]*?(?:^[ \t>]*\k<fence>[`~]*[ \t]*$|(?![\s\S]))|(?<!`)(?<ticks>`{1,2})(?!`)(?:[^\n]|\n(?![ \t]*(?:\n|<!--))){1,500}?\k<ticks>)/;

// One pass from left to right, so that code keeps its braces and a comment takes its code along.
const PARTS = new RegExp(
  [
    CODE.source,
    /\{%-?\s*raw\s*-?%\}(?<raw>[\s\S]*?)\{%-?\s*endraw\s*-?%\}/.source,
    /<!--[\s\S]*?-->|\{\/\*[\s\S]*?\*\/\}/.source,
    /\{%-?\s*comment\s*-?%\}[\s\S]*?\{%-?\s*endcomment\s*-?%\}/.source,
    `\\{\\{[<%]\\s*(?<hidden>${HIDDEN})\\s*[>%]\\}\\}[\\s\\S]*?\\{\\{[<%]\\s*/\\k<hidden>\\s*[>%]\\}\\}`,
    /\{\{[<%](?<shortcode>[\s\S]{1,2000}?)[>%]\s?\}\}/.source,
    /\{%-?(?<liquid>[\s\S]{1,2000}?)-?%\}/.source,
    /(?<!\$)\{\{-?(?<variable>[^{}\n]{1,300}?)-?\}\}/.source,
    // mkdocstrings names an object, and may go on with indented settings.
    /^(?<margin>[ \t]*)::: +(?<object>\w+(?:[.:]\w+)+|\w+(?=[ \t]*\n\k<margin> +(?:options|handler):))[ \t]*$(?:\n\k<margin>[ \t]+\S.*)*/
      .source,
    /^(?<indent>[ \t]*)(?<colons>:{3,}|\/{3,}(?= \w|[ \t]*$))[ \t]*(?<directive>.*)$(?:\n\k<indent>(?: {4}(?:type|open|attrs|new|select): |:[\w-]+:).*)*/
      .source,
    /\{:[ .#][^{}\n]*\}|\{:\w+\}|(?<=[)`])\{ *(?:[.#][\w-]|[\w-]+=)[^{}\n]*\}/.source,
    /:(?:material|fontawesome|octicons|simple)-(?<icon>[\w-]+):(?:\{[^{}\n]*\})?/.source,
  ].join("|"),
  "gm",
);

/** Icons that say something, as in a menu path or a table of features. The rest only decorate. */
const SIGNS: [RegExp, string][] = [
  [/^(?:solid-)?(?:arrow|chevron|menu|angle)-right(?:-thin|-bold|-thick|-\d+)?$/, "→"],
  [/^(?:solid-|regular-)?(?:circle-)?check(?:-all|-bold|-circle)?(?:-fill|-outline)?(?:-\d+)?$/, "✓"],
  [/^(?:solid-|regular-)?(?:circle-)?(?:close|xmark|x)(?:-thick|-circle)?(?:-fill|-outline)?(?:-\d+)?$/, "✗"],
];

export function argumentsOf(tag: string): Record<string, string> {
  const pairs = tag.matchAll(/([\w-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S+))/g);
  return Object.fromEntries([...pairs].map(([, name, double, single, bare]) => [name, double ?? single ?? bare]));
}

type Variables = Record<string, unknown>;

/** What only lays its content out. */
const LAYOUT =
  /^(?:if|elsif|elif|else|unless|ifversion|for|assign|capture|set|raw|tabs|tabpane|table|columns?|steps|cards|div|center|blocks\/\w+|comment|toc)$/;

function lookUp(name: string, variables: Variables): string | undefined {
  const key = name.trim().replace(/^(?:page\.(?:meta\.)?|frontmatter\.|\$frontmatter\.|\.Params\.)/i, "");
  const value = key.split(".").reduce<unknown>((holder, part) => (holder as Variables | undefined)?.[part], variables);
  return typeof value === "string" || typeof value === "number" ? String(value) : undefined;
}

/** What a reader of the published page sees in place of a Hugo shortcode or a Liquid tag, as far as the file tells. */
function visibleText(tag: string, variables: Variables, warn: (name: string) => void): string {
  const [, closing, name = "", rest = ""] = /^\s*(\/\s*|end)?([\w/-]*)([\s\S]*)$/.exec(tag) ?? [];
  const named = argumentsOf(rest);
  const first = /^\s*"([^"]*)"/.exec(rest)?.[1];
  const callout = calloutOf(name, [named.type, named.style, named.color, first, rest.trim()]);
  if (callout || name === "tab") {
    if (closing) return CLOSE_BOX;
    // Tabs set apart what holds for one system or product, so their names must stay with their text.
    const opening = openBox(
      callout,
      callout ? named.title : (named.name ?? named.header ?? named.title ?? named.tabName ?? first),
    );
    if (!/\/\s*$/.test(rest)) return `${opening}${callout ? "" : "\n"}`;
    if (named.include) warn(`tab ${named.include}`);
    return named.text ? opening + named.text + CLOSE_BOX : UNKNOWN;
  }
  if (name === "highlight") return `\`\`\`${closing ? "" : (/^\s*"?([\w+#-]+)/.exec(rest)?.[1] ?? "")}`;
  if (closing) return "";
  if (/^(?:rel)?ref$|^link$/.test(name)) return first ?? rest.trim();
  // A translated heading still ends the section before it.
  if (/^(?:heading|i18n|t)$/.test(name) && first) return first.replace(/^./, (letter) => letter.toUpperCase());
  if (named.text) return named.text;
  // A tooltip shows its term; a definition that is pulled in from elsewhere cannot be known.
  if (/tooltip|^(?:term|abbr)$/.test(name)) return (named.term_id ?? named.term ?? first ?? "").replaceAll("-", " ");
  const value = name === "param" ? lookUp(first ?? rest, variables) : named.caption && `${named.caption}\n`;
  if (!value && !LAYOUT.test(name))
    warn(`${name} ${first ?? named.file ?? /^\s*([\w./-]+)(?=\s|$)/.exec(rest)?.[1] ?? ""}`);
  return value || UNKNOWN;
}

/** ":::tip[Title]", "::: warning Title", ":::{note}" or "/// tab | Title" opens a box, and a bare fence closes one. */
function fencedBox(directive: string): string {
  const [, name, title = ""] = /^\{?\.?([\w-]+)\}?(?:\{.*?\})?[ \t|]*(.*)$/.exec(directive.trim()) ?? [];
  if (!name) return directive.trim() ? openBox() : CLOSE_BOX;
  const callout =
    calloutOf(name, []) ??
    (/^(?:success|question|failure|bug|example|abstract|quote|check)$/.test(name) ? "note" : undefined);
  const label = title.replace(/\{[^{}]*\}$/, "").replace(/^\[(.*)\]$|^"(.*)"$/, "$1$2");
  return openBox(callout, callout || /^(?:tab|tab-item|details|dropdown)$/.test(name) ? label : "");
}

/** Takes comments and template tags out of Markdown, and keeps the words that they show. Code is left alone. */
export function withoutTemplateTags(source: string, variables: Variables, warnings: Warnings): string {
  const isClosed = /^[ \t]*:{3,}[ \t]*$/m.test(source);
  const closed = new Set(
    Array.from(source.matchAll(/\{\{[<%]\s*\/\s*([\w/-]+)|\{%-?\s*end(\w+)/g), ([, hugo, liquid]) => hugo ?? liquid),
  );
  // A tag that has an end keeps what it holds.
  const warn = (name: string) => closed.has(name.split(" ")[0]) || warnings.add(LEFT_OUT.generated, name);

  const placeholder = (variable: string, at: number) => {
    const before = source.slice(Math.max(0, at - 200), at);
    if (/(?:\]\(|^\[.*\]: *|(?:href|src)=["'])\S*$(?![\s\S])/m.test(before)) return UNKNOWN;
    // In MDX, an object as a component's attribute.
    if (before.endsWith("=")) return `{{${variable}}}`;
    warnings.add(LEFT_OUT.unfilled, `{{${variable}}}`);
    return `{{${variable.replace(/[|*<]|\b_|_\b/g, (sign) => `&#${sign.charCodeAt(0)};`)}}}`;
  };

  const replaced = source.replace(PARTS, (...match) => {
    const { code, raw, hidden, shortcode, liquid, variable, object, indent, colons, directive, icon } = match.at(
      -1,
    ) as Record<string, string | undefined>;
    if (code !== undefined) return /^ *`+mdx-code-block/.test(code) ? code.split("\n").slice(1, -1).join("\n") : code;
    if (raw !== undefined) return raw;
    if (icon) return SIGNS.find(([name]) => name.test(icon))?.[1] ?? "";
    if (variable !== undefined)
      return (
        /^\s*["']([^"']*)["']/.exec(variable)?.[1] ?? lookUp(variable, variables) ?? placeholder(variable, match.at(-3))
      );
    if (hidden === "mermaid") warnings.add(LEFT_OUT.embedded, "diagrams");
    const generated =
      object ?? (colons === ":::" && !isClosed && !calloutOf(directive?.split(/\W/)[0] ?? "", []) && directive);
    if (generated) warnings.add(LEFT_OUT.generated, `::: ${generated}`);
    else if (directive !== undefined) return indent + fencedBox(directive);
    const tag = shortcode ?? liquid;
    return tag === undefined ? "" : visibleText(tag, variables, warn);
  });
  return replaced.replace(/^[ \t\ue002]+$/gm, "");
}
