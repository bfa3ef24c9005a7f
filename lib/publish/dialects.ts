import type { Code, Image, InlineCode, Link, Text } from "mdast";
import { defaultHandlers, type Handle, type Options, type Unsafe } from "mdast-util-to-markdown";
import type { Site } from "./site";

const NAMED: Record<string, string> = { "<": "&lt;", ">": "&gt;", "&": "&amp;" };
const entity = (sign: string) => NAMED[sign] ?? `&#${sign.codePointAt(0)};`;

export const escapedHtml = (text: string): string => text.replace(/[<>&"]/g, entity);

/** Tags, expressions, templates, attribute lists, struck text and boxes, in one generator or its usual extensions. */
const UNSAFE: Unsafe[] = [
  ...[..."<{}~"].map((character): Unsafe => ({ character, inConstruct: "phrasing" })),
  { character: ":", atBreak: true },
  { character: "/", atBreak: true, after: "//" },
];

const UNSAFE_IN = {
  markdown: [],
  mkdocs: [
    { character: "]", inConstruct: "phrasing" },
    { character: "^", inConstruct: "phrasing" },
    { character: "=", after: "=", inConstruct: "phrasing" },
    { character: "+", after: "\\+\\w", inConstruct: "phrasing" },
    { character: "!", atBreak: true, after: "!!" },
    { character: "?", atBreak: true, after: "\\?\\?" },
  ],
  docusaurus: [
    { character: "i", atBreak: true, after: "mport\\b" },
    { character: "e", atBreak: true, after: "xport\\b" },
    // A directive, as in "host:port".
    { character: ":", after: "[A-Za-z]", inConstruct: "phrasing" },
  ],
} satisfies Record<Site["generator"], Unsafe[]>;

/** What Python-Markdown lets a backslash escape. */
const PYTHON_ESCAPES = "\\`*_{}[]()>#+-.!|";

function textFor({ generator }: Site): Handle {
  return (node: Text, _parent, state, info) =>
    state.safe(node.value, info).replace(/\\([!-/:-@[-`{-~])/g, (escaped, sign: string, at: number, all: string) => {
      // Inside a word it means nothing anywhere, and a backslash would stay in a bare address.
      if (sign === "_" && /^[\p{L}\d]\\_[\p{L}\d]$/u.test(all.slice(Math.max(0, at - 1), at + 3))) return sign;
      if (sign === "&" && !/^#?\w+;/.test(all.slice(at + 2))) return sign;
      // Jinja and Liquid see their tags even after a backslash.
      const opensTag = /^\{[%#]/.test(all.slice(at + 1));
      return opensTag || (generator === "mkdocs" && !PYTHON_ESCAPES.includes(sign)) ? entity(sign) : escaped;
    });
}

/** No dialect agrees with another on escapes in an address, but all leave percent signs alone. */
const address = (url: string) =>
  url.toWellFormed().replace(/[\s\p{Cc}<>{}()[\]\\|`"'*]|&(?=#?\w+;)/gu, (sign) => {
    const encoded = encodeURIComponent(sign);
    return encoded === sign ? `%${sign.charCodeAt(0).toString(16).toUpperCase()}` : encoded;
  });

const link: Handle = (node: Link, _parent, state) => {
  const exit = state.enter("label");
  const label = state.containerPhrasing(node, { before: "[", after: "]", now: { line: 1, column: 1 }, lineShift: 0 });
  exit();
  return `[${label}](${address(node.url)})`;
};

/** Docusaurus copies a label into an attribute of its own code, so it keeps only what is safe there. */
const image: Handle = (node: Image) =>
  `![${(node.alt ?? "").replace(/[\s\\[\]<>{}|*_`"]+/g, " ").trim()}](${address(node.url)})`;

/** Python-Markdown keeps the backslash that other dialects need before a bar in a table. */
const codeInPython: Handle = (node: InlineCode, parent, state) =>
  state.stack.includes("tableCell") && node.value.includes("|")
    ? `<code>${node.value.replace(/[<>&|\\`*_[\]{}]/g, entity)}</code>`
    : defaultHandlers.inlineCode(node, parent, state);

export const nestsFences = ({ extensions }: Site): boolean =>
  !extensions || extensions.has("pymdownx.superfences") || extensions.has("pymdownx.extra");

function codeFor(site: Site): Handle {
  return (node: Code, parent, state, info) => {
    if (parent?.type !== "root" && !nestsFences(site)) return node.value.replace(/^(?=.)/gm, "    ");
    // Docusaurus would run a block of that language as part of the page.
    const lang = /^[\w#.+-]*/.exec(node.lang ?? "")?.[0].replace(/^mdx-code-block.*/, "mdx");
    const meta = site.generator === "mkdocs" ? null : node.meta;
    return defaultHandlers.code({ ...node, lang, meta }, parent, state, info);
  };
}

/** How Markdown is written for a site, so that text stays text. */
export function dialectOf(site: Site): Options {
  const isPython = site.generator === "mkdocs";
  return {
    unsafe: [...UNSAFE, ...UNSAFE_IN[site.generator]],
    listItemIndent: isPython ? "tab" : "one",
    handlers: {
      text: textFor(site),
      link: Object.assign(link, { peek: () => "[" }),
      image: Object.assign(image, { peek: () => "!" }),
      code: codeFor(site),
      ...(isPython && { inlineCode: Object.assign(codeInPython, { peek: () => "`" }) }),
    },
  };
}
