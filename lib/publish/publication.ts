import { posix } from "node:path";
import { parseDocument } from "yaml";
import type { Article } from "#lib/domain/article/article";
import { contentId } from "#lib/domain/ids";
import { Problem } from "#lib/domain/problem";
import { citationsFileOf } from "#lib/domain/verification/citations-name";
import type { CitationsFile } from "#lib/verify/citations/citations-file";
import { readPage } from "#lib/verify/page";
import { citationsOf } from "./citations";
import { escapedHtml } from "./dialects";
import { pageText } from "./page-text";
import type { Site } from "./site";

/** A page in its parts, with its citations. `notes` say what the site cannot show. */
export type Publication = { name: string; title: string; text: string; citations: CitationsFile; notes: string[] };

/** An editor or git may change the space around a text without anyone having edited it. */
export const hashOf = (text: string): string => contentId(text.trim());

/** The whole file. `fields` is front matter to keep, as YAML. */
export function pageFile({ name, title, text }: Omit<Publication, "citations">, fields = ""): string {
  const front = parseDocument(fields || `# Its citations are in ${citationsFileOf(name)}\ntitle: ""`);
  if (front.get("title") !== title) {
    // Quoted, because MkDocs' YAML takes a title such as "No" for false.
    front.set("title", Object.assign(front.createNode(title), { type: "QUOTE_DOUBLE" }));
    return `---\n${front.toString({ lineWidth: 0, doubleQuotedAsJSON: true })}---\n\n${text}`;
  }
  return `---\n${fields}---\n\n${text}`;
}

export async function publication(article: Article, site: Site): Promise<Publication> {
  const name = posix.basename(site.page);
  if (!(site.generator === "docusaurus" ? /^[^.\p{Cc}]\P{Cc}*\.mdx?$/u : /^[^.\p{Cc}]\P{Cc}*\.md$/u).test(name))
    throw new Problem(
      "invalid",
      `Name the page like refunds.md${site.generator === "docusaurus" ? " or refunds.mdx" : ""}.`,
    );
  const heading = article.title.replace(/\s+/g, " ").trim();
  // MkDocs puts a title into its pages as HTML.
  const title = site.generator === "mkdocs" && /[<>"]/.test(heading) ? escapedHtml(heading) : heading;
  const page = { name, title, ...pageText(heading, article.sections, site) };
  const read = await readPage({ name, bytes: Buffer.from(pageFile(page)) });
  const published = { title: hashOf(title), text: hashOf(page.text) };
  const about = { format: 1 as const, article: article.id, revision: article.number, published };
  return { ...page, citations: { ...about, ...(await citationsOf(article, read)) } };
}
