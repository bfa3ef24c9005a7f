/** Private characters that carry a callout's start and end, and a value that is not known, through the Markdown parser. */
export const CALLOUT_MARK = /\ue000(\w*)\ue001/g;
const UNKNOWN = "\ue002";
export const calloutMark = (label: string): string => `\ue000${label}\ue001`;

const CALLOUTS = /^(?:note|tip|info|important|warning|caution|danger|alert|callout|hint|admonition|notice|aside)$/i;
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
    /^[ \t]*:{3,}[ \t]*(?<directive>\w*).*$/.source,
    /\{:[ .#][^{}\n]*\}|\{:\w+\}/.source,
  ].join("|"),
  "gm",
);

export function argumentsOf(tag: string): Record<string, string> {
  const pairs = tag.matchAll(/([\w-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S+))/g);
  return Object.fromEntries([...pairs].map(([, name, double, single, bare]) => [name, double ?? single ?? bare]));
}

/** The kind of box that a tag of this name makes, if it makes one. */
export function calloutOf(name: string, hints: (string | undefined)[]): string | undefined {
  if (!CALLOUTS.test(name)) return undefined;
  return [...hints, name].find((word) => /^(?:warning|caution|danger|important|tip)$/i.test(word ?? "")) ?? "note";
}

type Variables = Record<string, unknown>;

function lookUp(name: string, variables: Variables): string {
  const value = variables[name.trim().replace(/^(?:page\.|frontmatter\.|\$frontmatter\.|\.Params\.)/, "")];
  return typeof value === "string" || typeof value === "number" ? String(value) : UNKNOWN;
}

/** What a reader of the published page sees in place of a Hugo shortcode or a Liquid tag, as far as the file tells. */
function visibleText(tag: string, variables: Variables): string {
  const [, closing, name = "", rest = ""] = /^\s*(\/\s*|end)?([\w/-]*)([\s\S]*)$/.exec(tag) ?? [];
  const named = argumentsOf(rest);
  const first = /^\s*"([^"]*)"/.exec(rest)?.[1];
  const callout = calloutOf(name, [named.type, named.style, named.color, first]);
  if (callout) return calloutMark(closing ? "" : callout);
  if (name === "highlight") return "```";
  if (closing) return "";
  if (name === "param") return lookUp(first ?? rest, variables);
  if (/^(?:rel)?ref$|^link$/.test(name)) return first ?? rest.trim();
  // Tabs set apart what holds for one system or product, so their names must stay with their text.
  const tab = name === "tab" && (named.name ?? named.header ?? named.title ?? first);
  if (tab) return `**${tab}:**\n`;
  // A translated heading still ends the section before it.
  if (/^(?:heading|i18n|t)$/.test(name) && first) return first.replace(/^./, (letter) => letter.toUpperCase());
  if (named.text) return named.text;
  // A tooltip shows its term; a definition that is pulled in from elsewhere cannot be known.
  if (/tooltip|^(?:term|abbr)$/.test(name)) return (named.term_id ?? named.term ?? first ?? "").replaceAll("-", " ");
  return named.caption ? `${named.caption}\n` : UNKNOWN;
}

/** Takes comments and template tags out of Markdown, and keeps the words that they show. Code is left alone. */
export function withoutTemplateTags(source: string, variables: Variables): string {
  const replaced = source.replace(PARTS, (...match) => {
    const { code, raw, shortcode, liquid, variable, directive } = match.at(-1) as Record<string, string | undefined>;
    if (code !== undefined || raw !== undefined) return code ?? raw ?? "";
    if (variable !== undefined) return /^\s*["']([^"']*)["']/.exec(variable)?.[1] ?? lookUp(variable, variables);
    if (directive !== undefined) return calloutMark(calloutOf(directive, []) ?? "");
    const tag = shortcode ?? liquid;
    return tag === undefined ? "" : visibleText(tag, variables);
  });
  return replaced.replace(/^[ \t\ue002]+$/gm, "");
}
