import MarkdownIt from "markdown-it";
import cjkFriendly from "markdown-it-cjk-friendly";
import footnotes from "markdown-it-footnote";
import { parse } from "yaml";
import type { Block, Reading, SourceFile } from "../block";
import { decode } from "./decode";
import { withoutComponents, withoutExtensions } from "./dialects";
import { htmlBlocks } from "./html/blocks";
import { isHtmlName } from "./html/elements";
import { tidy } from "./inline-text";
import { CALLOUT_MARK, withoutTemplateTags } from "./template-tags";

const FRONT_MATTER = /^\s*(---|\+\+\+)[ \t]*\n(?=\s*(?:#.*\n\s*)*[\w"'-]+ *[:=]|\1)([\s\S]*?)^(?:\1|\.\.\.)[ \t]*$/m;
/** On many keyboards the key that types `#` turns the next space into a no-break one. */
const HARD_SPACE_AFTER_MARK = /^( *(?:#{1,6}|[-*+]|\d+\.))\u00a0/gm;

const parser = new MarkdownIt({ html: true, linkify: true }).use(footnotes).use(cjkFriendly);
parser.linkify.set({ fuzzyLink: false });
// Addresses are judged when a passage is loaded; a link that is refused here would show its markup.
parser.validateLink = () => true;
// "<your-name>" is a placeholder that the author meant to be read, not an element.
parser.renderer.rules.html_inline = parser.renderer.rules.html_block = (tokens, index, _options, env) =>
  (tokens[index]?.content ?? "").replace(/<\/?([a-z][\w-]*)(\/?>)/gi, (tag, name: string, end: string) => {
    const isElement =
      isHtmlName(name.toLowerCase()) || end === "/>" || (env as { closed: Set<string> }).closed.has(name);
    return isElement ? tag : parser.utils.escapeHtml(tag);
  });

function splitFrontMatter(text: string): { fields: Record<string, unknown>; body: string } {
  const match = FRONT_MATTER.exec(text);
  if (!match || text.slice(0, match.index).trim()) return { fields: {}, body: text };
  const body = text.slice(match.index + match[0].length);
  try {
    if (match[1] === "---") return { fields: { ...parse(match[2] ?? "", { logLevel: "error" }) }, body };
  } catch {
    // Site generators accept front matter that YAML does not; its simple lines are still of use.
  }
  const lines = (match[2] ?? "").matchAll(/^(\w+) *[:=] *["']?(.*?)["']?$/gm);
  return { fields: Object.fromEntries([...lines].map(([, name, value]) => [name, value])), body };
}

function markdownBlocks(source: string, isMdx: boolean): Block[] {
  const closed = new Set(Array.from(source.matchAll(/<\/([\w-]+)>/g), ([, name]) => name));
  // MDX has no indented code: what a component holds is indented freely.
  parser[isMdx ? "disable" : "enable"]("code");
  const html = parser.render(isMdx ? withoutComponents(source) : source, { closed });
  return htmlBlocks(html.replace(CALLOUT_MARK, '<hr data-callout="$1">'));
}

export async function readMarkdown(file: SourceFile): Promise<Reading[]> {
  const { fields, body } = splitFrontMatter(decode(file).replace(HARD_SPACE_AFTER_MARK, "$1 "));
  const field = (name: string) =>
    ["string", "number"].includes(typeof fields[name]) ? String(fields[name]) : undefined;
  const title = tidy(withoutTemplateTags(field("title") ?? "", {}));
  const url = [field("permalink"), field("url")].find((address) => /^(?:https?:\/)?\/[^:]*$/.test(address ?? ""));
  const isMdx = /\.mdx$/i.test(file.name) || /^import .* from ["']@\w/.test(body.trimStart());
  return [{ title, url, blocks: markdownBlocks(withoutExtensions(withoutTemplateTags(body, fields)), isMdx) }];
}
