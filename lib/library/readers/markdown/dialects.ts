import { LEFT_OUT, type Warnings } from "../warnings";
import { CLOSE_BOX, calloutOf, openBox } from "./marks";
import { argumentsOf, CODE } from "./template-tags";

const MODULE_LINES =
  /^(?:import\s+(?:[\w*{][\s\S]{0,1000}?\sfrom\s+)?["'].*$|export\s+(?:const|default|function|let)\b[\s\S]*?(?=\n\n(?=\S)|(?![\s\S])))/;
const COMPONENT =
  /<(?<closing>\/?)(?<name>[A-Z][\w.]*)(?<attributes>(?:\s(?:"[^"]*"|\{(?:[^{}]|\{[^{}]*\})*\}|[^<>"{])*)?)\/?>/;
const MDX_PARTS = new RegExp([CODE, MODULE_LINES, COMPONENT].map(({ source }) => source).join("|"), "gm");

/** Docusaurus reads every Markdown file as MDX. */
export const usesComponents = (source: string): boolean =>
  /^import .* from ["'][@.]|^ *<(?:Tabs|TabItem)[ >]/m.test(source.replace(new RegExp(CODE.source, "gm"), ""));

/** Takes imports, exports and components out of MDX. What a component holds stays, and so does its title. */
export function withoutComponents(source: string, warnings: Warnings): string {
  const blocks = source.replace(
    /<CodeBlock\b([^<>]*)>\s*\{`([^`]*)`\}\s*<\/CodeBlock>/g,
    (_, attributes: string, code: string) => `\n~~~~${argumentsOf(attributes).language ?? ""}\n${code}\n~~~~\n`,
  );
  return blocks.replace(MDX_PARTS, (whole: string, ...match) => {
    const { code, closing, name, attributes = "" } = match.at(-1) as Record<string, string | undefined>;
    if (!name) return code ?? "";
    const named = argumentsOf(attributes);
    const callout = calloutOf(name, [named.type, named.variant, named.kind]);
    const isTab = /^Tab(?:Item|Panel)?$|\.Tab$/.test(name);
    const label = named.title ?? named.label ?? named.summary ?? (isTab ? named.value : undefined);
    const title = label?.startsWith("{") ? undefined : label;
    if (whole.endsWith("/>")) {
      warnings.add(LEFT_OUT.generated, `<${name} />`);
      return named.text ?? "";
    }
    if (callout || isTab) return closing ? CLOSE_BOX : `${openBox(callout, title)}${isTab ? "\n" : ""}`;
    return title ? `**${title}:**\n` : "";
  });
}

const ADMONITION =
  /^(?<indent> *)(?:!!!|\?\?\?\+?|===[!+]{0,2}) +(?<kind>[\w-]*)(?: +[\w-]+)* *(?:"(?<title>.*)")? *\n(?<inner>(?:(?:\k<indent>(?: {4}|\t).*| *)(?:\n|(?![\s\S])))*)/;
const WIKI_LINK = /(?<picture>!?)\[\[(?:[^\][|\n]{1,200}\|)?(?<label>\p{L}[^\][|\n]{0,200})\]\](?![([])/u;
const OTHER_PARTS = new RegExp([CODE, ADMONITION, WIKI_LINK].map(({ source }) => source).join("|"), "gmu");

/** MkDocs indents its notes and tabs, which would read as code, and wikis link with double brackets. */
export function withoutExtensions(source: string): string {
  return source.replace(OTHER_PARTS, (...match) => {
    const {
      code,
      indent = "",
      kind,
      title,
      inner,
      picture,
      label,
    } = match.at(-1) as Record<string, string | undefined>;
    if (inner === undefined) return code ?? (picture ? "" : (label ?? ""));
    const text = withoutExtensions(inner.replace(/^(?: {4}|\t)/gm, ""));
    return `${indent}${openBox(kind && calloutOf("note", [kind]), title)}\n\n${text}\n${indent}${CLOSE_BOX}\n\n`;
  });
}

const INLINE_PARTS = new RegExp(
  [
    /(?<![\w\]!\\])\[(?!\d+\])(?<words>[^\][\n]{0,200})\]\[(?<reference>[a-zA-Z_][\w.:/-]*|(?<=`\]\[))\]/,
    CODE,
    /(?<![\w+])\+\+(?<keys>[\w-]+(?:\+[\w-]+)*)\+\+(?![\w+])/,
    /^\*\[(?<abbreviation>[^\]\n]+)\]:/,
    /(?<=\S)\n\n?:(?<definition> {1,3}|\t)(?=\S)/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "gm",
);

/** Python-Markdown's keys, abbreviations and definitions, and links whose address only the site's build knows. */
export function withoutInlineExtensions(source: string): string {
  const defined = new Set(
    Array.from(source.matchAll(/^[ >]*\[([^\]\n]+)\]:/gm), ([, name = ""]) => name.toLowerCase()),
  );
  return source.replace(INLINE_PARTS, (whole: string, ...match) => {
    const { words, reference, keys, abbreviation, definition } = match.at(-1) as Record<string, string | undefined>;
    if (words !== undefined) return defined.has((reference || words).toLowerCase()) ? whole : words;
    if (keys) return `\`${keys}\``;
    if (abbreviation) return `\n${abbreviation}:`;
    return definition ? ": " : whole.replace(/^`#!\w+ /, "`");
  });
}
