import MarkdownIt from "markdown-it";
import cjkFriendly from "markdown-it-cjk-friendly";
import footnotes from "markdown-it-footnote";
import { LIBRARY_LIMITS } from "#lib/domain/library/library";
import type { Reading, SourceFile } from "../../block";
import { decode } from "../decode";
import { htmlBlocks } from "../html/blocks";
import { isHtmlName } from "../html/elements";
import { Includes } from "../includes";
import { tidy } from "../inline-text";
import { Warnings } from "../warnings";
import { usesComponents, withoutComponents, withoutExtensions, withoutInlineExtensions } from "./dialects";
import { splitFrontMatter } from "./front-matter";
import { withBoxes, withTablesEnded } from "./marks";
import { withIncludes } from "./snippets";
import { withoutTemplateTags } from "./template-tags";

/** On many keyboards the key that types `#` turns the next space into a no-break one. */
const HARD_SPACE_AFTER_MARK = /^( *(?:#{1,6}|[-*+]|\d+\.))\u00a0/gm;

// Past its own limit the parser drops the rest without a word, so that lies beyond the one at which a file is refused.
const parser = new MarkdownIt({ html: true, linkify: true, maxNesting: LIBRARY_LIMITS.nesting + 10 })
  .use(footnotes)
  .use(cjkFriendly);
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

export function markdownHtml(source: string, isMdx = false): string {
  const closed = new Set(Array.from(source.matchAll(/<\/([\w-]+)>/g), ([, name]) => name));
  // MDX has no indented code: what a component holds is indented freely.
  parser[isMdx ? "disable" : "enable"]("code");
  return withBoxes(parser.render(withTablesEnded(source), { closed }));
}

export async function readMarkdown(file: SourceFile): Promise<Reading[]> {
  const warnings = new Warnings();
  const { fields, body } = splitFrontMatter(decode(file));
  const field = (name: string) =>
    ["string", "number"].includes(typeof fields[name]) ? String(fields[name]) : undefined;
  const title = tidy(parser.utils.unescapeAll(withoutTemplateTags(field("title") ?? "", {}, warnings)));
  const url = [field("permalink"), field("url")].find((address) => /^(?:https?:\/)?\/[^:]*$/.test(address ?? ""));
  const whole = await withIncludes(body, [file.name], new Includes(file, warnings));
  const isMdx = /\.mdx$/i.test(file.name) || usesComponents(whole);
  const source = withoutExtensions(withoutTemplateTags(whole.replace(HARD_SPACE_AFTER_MARK, "$1 "), fields, warnings));
  const blocks = htmlBlocks(
    markdownHtml(withoutInlineExtensions(isMdx ? withoutComponents(source, warnings) : source), isMdx),
    warnings,
  );
  return [{ title, url, blocks, warnings: warnings.list() }];
}
