import { type AnyNode, type Element, isTag } from "domhandler";
import { DomUtils, parseDocument } from "htmlparser2";
import type { Block, Reading } from "../../block";
import { decode } from "../decode";
import { tidy } from "../inline-text";
import type { SourceFile } from "../read-blocks";
import { htmlBlocks } from "./blocks";

const CHROME_ROLES = /^(?:navigation|banner|contentinfo|search|dialog|menu|menubar|toolbar)$/;
const CHROME_NAMES = /(?:^|[\s_-])(?:nav|navbar|navigation|menu|sidebar|footer|breadcrumbs?|toc|cookies?)(?:$|[\s_-])/i;

const isChrome = ({ name, attribs }: Element) =>
  ["nav", "footer", "main", "article"].includes(name) ||
  CHROME_ROLES.test(attribs.role ?? "") ||
  CHROME_NAMES.test(`${attribs.id ?? ""} ${attribs.class ?? ""}`);

const lengthOf = (blocks: Block[]) => blocks.reduce((sum, { text }) => sum + text.length, 0);

/** The article of a page that a site has wrapped in its navigation. */
async function articleOf(html: string, url: string | undefined): Promise<{ title: string; blocks: Block[] }> {
  const [{ parseHTML }, { Defuddle }] = await Promise.all([import("linkedom"), import("defuddle/node")]);
  const { document } = parseHTML(/<body[\s>]/i.test(html) ? html : `<html><body>${html}</body></html>`);
  // Without `useAsync: false` it would call other sites. Small images are the icons that stand for yes and no.
  const options = { useAsync: false, removeSmallImages: false, standardize: false, includeReplies: false };
  const { title, content } = await Defuddle(document as unknown as Document, url, options);
  return { title: tidy(title), blocks: htmlBlocks(content) };
}

export async function readHtml(file: SourceFile): Promise<Reading[]> {
  const html = await decode(file);
  const { children } = parseDocument(html);
  const first = (test: (element: Element) => boolean) => DomUtils.findOne(test, children);
  const textOf = (node: AnyNode | null) => (node && isTag(node) ? tidy(DomUtils.textContent(node)) : "");
  const title = textOf(first(({ name, parent }) => name === "title" && (parent as Element | null)?.name !== "svg"));
  const canonical = first(({ name, attribs }) => name === "link" && attribs.rel === "canonical")?.attribs.href;
  const url = file.url ?? (/^https?:\/\//.test(canonical ?? "") ? canonical : undefined);

  const whole = htmlBlocks(html);
  // An exported document has no navigation, and a search for its article could only lose some of it.
  if (!first(isChrome)) return [{ title, url, blocks: whole }];
  const article = await articleOf(html, url);
  return [{ title: article.title || title, url, blocks: lengthOf(article.blocks) > 0 ? article.blocks : whole }];
}
