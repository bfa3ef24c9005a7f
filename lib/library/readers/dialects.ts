import { argumentsOf, CODE, calloutMark, calloutOf } from "./template-tags";

const MODULE_LINES =
  /^(?:import\s+(?:[\w*{][\s\S]{0,1000}?\sfrom\s+)?["'].*$|export\s+(?:const|default|function|let)\b[\s\S]*?(?=\n\n(?=\S)|(?![\s\S])))/;
const COMPONENT =
  /<(?<closing>\/?)(?<name>[A-Z][\w.]*)(?<attributes>(?:\s(?:"[^"]*"|\{(?:[^{}]|\{[^{}]*\})*\}|[^<>"{])*)?)\/?>/;
const MDX_PARTS = new RegExp([CODE, MODULE_LINES, COMPONENT].map(({ source }) => source).join("|"), "gm");

/** Takes imports, exports and components out of MDX. What a component holds stays, and so does its title. */
export function withoutComponents(source: string): string {
  return source.replace(MDX_PARTS, (...match) => {
    const { code, closing, name, attributes = "" } = match.at(-1) as Record<string, string | undefined>;
    if (!name) return code ?? "";
    const named = argumentsOf(attributes);
    const callout = calloutOf(name, [named.type, named.variant, named.kind]);
    if (callout) return calloutMark(closing ? "" : callout);
    const title = named.title ?? named.label ?? named.summary;
    return title && !title.startsWith("{") ? `**${title}:**\n` : "";
  });
}

const ADMONITION =
  /^(?<indent> *)(?:!!!|\?\?\?\+?|===) +(?<kind>\w*) *(?:"(?<title>.*)")? *\n(?<inner>(?:(?:\k<indent>(?: {4}|\t).*| *)(?:\n|(?![\s\S])))*)/;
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
    const text = `${title ? `${indent}**${title}:**\n\n` : ""}${withoutExtensions(inner.replace(/^(?: {4}|\t)/gm, ""))}`;
    return kind
      ? `${indent}${calloutMark(calloutOf("note", [kind]) ?? "")}\n\n${text}\n${indent}${calloutMark("")}\n\n`
      : text;
  });
}
