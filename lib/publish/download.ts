import { posix } from "node:path";
import { zipSync } from "fflate";
import { holdingsOf } from "#db/library/document-versions";
import type { Article } from "#lib/domain/article/article";
import { citationsFileOf } from "#lib/domain/verification/citations-name";
import { fileName, pageName } from "#lib/export/file-name";
import { citationsText } from "#lib/verify/citations/citations-file";
import { type Publication, pageFile } from "./publication";
import type { Generator, Site } from "./site";

/** The site cannot be looked at. With `links`, the article's sources are taken to be its pages. */
export async function siteUnseen(
  article: Article,
  generator: Generator,
  to: string | undefined,
  links: boolean,
): Promise<Site> {
  const holdings = links ? await Promise.all(article.brief.collectionIds.map(holdingsOf)) : [];
  const origins = new Set(holdings.flat().map(({ origin }) => origin));
  return {
    generator,
    page: posix.normalize(`/${to?.replaceAll("\\", "/") || pageName(article.title)}`).slice(1),
    has: (path) => origins.has(path),
    keepsUnknown: links || generator === "markdown",
  };
}

/** The page and its citations file, by name. */
export function filesOf(publication: Publication): Record<string, string> {
  const { name, citations } = publication;
  return { [name]: pageFile(publication), [citationsFileOf(name)]: citationsText(citations) };
}

export function zipOf(publication: Publication): { name: string; content: Uint8Array<ArrayBuffer> } {
  const files = Object.entries(filesOf(publication)).map(([name, text]) => [name, Buffer.from(text)]);
  const content = new Uint8Array(zipSync(Object.fromEntries(files)));
  return { name: fileName(posix.parse(publication.name).name, "zip"), content };
}
