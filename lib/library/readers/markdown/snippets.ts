import { dedent, folderOf, foldersAbove, type Included, type Includes, linesIn } from "../includes";
import { splitFrontMatter } from "./front-matter";
import { argumentsOf, CODE } from "./template-tags";

const SNIPPET = /^(?<indent>[ \t>]*)-+8<-+(?: +["'](?<one>.+)["'] *| *\n(?<many>(?:.*\n)*?)[ \t>]*-+8<-+ *)$/gm;
const SECTION = /-+8<-+ +\[ *(start|end) *: *([\w-]+) *\]/;
const TAG =
  /\{%-?\s*include(?<liquid>(?:_relative|-markdown)?\s[^%]{1,500}?)-?%\}|\{\{[<%]\s*(?:include|readfile)\s(?<hugo>[^{}]{1,500}?)\/?[>%]\}\}|\{!>?\s*(?<bang>[\w./-][^{}\n!]*?)\s*!\}|\{\{#include\s+(?<book>[^{}\s]+)\s*\}\}/;
const PARTIAL = /^import +(\w+) +from +["']([^"']+\.mdx?)["'];? *$/gm;
const TAGS = new RegExp(
  `${CODE.source}|<!--[\\s\\S]*?-->|\\{%-?\\s*(?<raw>raw|comment)\\s*-?%\\}[\\s\\S]*?end\\k<raw>|${TAG.source}`,
  "gm",
);

type Groups = Record<string, string | undefined>;

/** Like `replace`, for text that has to be loaded. What is put in is indented like the line that asked for it. */
async function replaceEach(
  source: string,
  pattern: RegExp,
  load: (groups: Groups) => Promise<string | undefined>,
): Promise<string> {
  let [result, done] = ["", 0];
  for (const { 0: whole, index, groups = {} } of source.matchAll(pattern)) {
    const text = await load(groups);
    if (text === undefined) continue;
    const before = source.slice(source.lastIndexOf("\n", index - 1) + 1, index);
    const indent = groups.indent ?? /^[ \t>]*/.exec(before)?.[0] ?? "";
    result += source.slice(done, index) + (groups.indent ?? "") + text.trimEnd().replaceAll("\n", `\n${indent}`);
    done = index + whole.length;
  }
  return result + source.slice(done);
}

const bodyOf = ({ text, chain }: Included) =>
  /\.(?:md|mdx|markdown)$/i.test(chain.at(-1) ?? "") ? splitFrontMatter(text).body : text;

/** "file.md", "file.md:3:9" or "file.md:name". The folder of the site's settings is not known, so each is tried from the top. */
async function snippet(named: string, chain: string[], includes: Includes): Promise<string> {
  const [, path = named, part] = /^(.*?\.\w+|[^:]+):([\w:,-]*)$/.exec(named) ?? [];
  const file = await includes.load(path, chain, foldersAbove(chain).toReversed());
  if (!file) return "";
  let text = part ? file.text : bodyOf(file);
  if (part && /^[\d:,]+$/.test(part))
    text = linesIn(
      text,
      part.split(",").map((range) => (range.includes(":") ? range : `${range}:`)),
    );
  else if (part) {
    const lines = text.split("\n");
    const [start = -1, end = -1] = ["start", "end"].map((edge) =>
      lines.findIndex((line) => SECTION.exec(line)?.slice(1).join() === `${edge},${part}`),
    );
    if (start < 0) includes.missingPart(file.chain, part);
    text = start < 0 ? "" : dedent(lines.slice(start + 1, end < 0 ? undefined : end).join("\n"));
  }
  return withIncludes(text, file.chain, includes);
}

async function tagged(
  { liquid, hugo, bang, book }: Groups,
  chain: string[],
  includes: Includes,
): Promise<string | undefined> {
  const tag = liquid?.replace(/^\S*/, "") ?? hugo ?? bang ?? book;
  if (tag === undefined) return undefined;
  const named = argumentsOf(tag);
  const [path = "", ...range] = (named.file ?? named.path ?? /^\s*["']?([^\s"']+)/.exec(tag)?.[1] ?? "").split(
    /:(?=[\d:])/,
  );
  // Jekyll's HTML includes are templates, and not text.
  if (liquid && /\.(?:html|liquid|svg)$|\{/.test(path)) return undefined;
  const shared = foldersAbove(chain).flatMap((folder) => [folder, `${folder}/${liquid ? "_includes" : "includes"}`]);
  const file = await includes.load(path, chain, shared);
  if (!file) return "";
  const text = includes.between({ ...file, text: bodyOf(file) }, named.start, named.end);
  if (named.code === "true") return `\`\`\`\`${named.lang ?? ""}\n${text.trimEnd()}\n\`\`\`\``;
  const filled = text.replace(/\{\{-?\s*include\.(\w+)\s*-?\}\}/g, (whole, name: string) => named[name] ?? whole);
  return withIncludes(range.length ? linesIn(filled, [range.join(":")]) : filled, file.chain, includes);
}

/** MDX imports a partial, and then uses it as a component. */
async function withPartials(source: string, chain: string[], includes: Includes): Promise<string> {
  let result = source;
  for (const [, name, path = ""] of source.replace(new RegExp(CODE.source, "gm"), "").matchAll(PARTIAL)) {
    const folders = path.startsWith(".") ? [folderOf(chain)] : foldersAbove(chain);
    const file = await includes.load(path.replace(/^@site\//, ""), chain, folders);
    const text = file ? await withIncludes(bodyOf(file), file.chain, includes) : "";
    result = await replaceEach(
      result,
      new RegExp(`${CODE.source}|<${name}(?<props>\\s[^<>]*|)/>`, "gm"),
      async ({ props }) =>
        props === undefined
          ? undefined
          : text.replace(/\{props\.(\w+)\}/g, (whole, key: string) => argumentsOf(props)[key] ?? whole).trim(),
    );
  }
  return result;
}

/** Puts in the files that MkDocs, Jekyll, Hugo, mdBook and MDX would. `chain` ends with the file that holds `source`. */
export async function withIncludes(source: string, chain: string[], includes: Includes): Promise<string> {
  const tags = (text: string, pattern: RegExp): Promise<string> =>
    replaceEach(text, pattern, async (groups) => {
      // A code block that holds nothing but a tag shows the file. Any other shows the tag.
      const lines = groups.fence ? (groups.code ?? "").split("\n") : [];
      if (lines.length !== 3 || !/^\s*(?:\{!|\{\{#).*\}\s*$/.test(lines[1] ?? ""))
        return tagged(groups, chain, includes);
      return tags(groups.code ?? "", new RegExp(TAG.source, "g"));
    });
  const lines = (await tags(await withPartials(source, chain, includes), TAGS)).split("\n");
  const unmarked = lines.filter((line) => !SECTION.test(line) || /;-+8<|`/.test(line)).join("\n");
  const whole = await replaceEach(unmarked, SNIPPET, async ({ one, many = "" }) => {
    const texts: string[] = [];
    for (const path of (one ?? many).split("\n").map((line) => line.replace(/^[ \t>]*/, "").trim())) {
      if (path && !path.startsWith(";")) texts.push(await snippet(path, chain, includes));
    }
    return texts.join("\n\n");
  });
  return chain.length === 1 ? whole.replace(/;(?=-+8<-+)/g, "") : whole;
}
