import { type Article, evidenceOf } from "#lib/domain/article/article";
import { citedSources } from "#lib/domain/article/cited-sources";
import { copiedSentences } from "#lib/domain/article/copied";
import type { Disclosure, PublicArticle } from "./public-article";
import { type Privacy, publicText } from "./public-text";

/** For the person who is about to share. It names private things, so it never reaches a public page. */
export type Disclosed = {
  sources: { title: string; isPrivate: boolean; shownAs: string; address: string | null; quotes: number }[];
  /** The addresses that the article's text links to, and those that are taken out of it. */
  links: string[];
  withheld: string[];
  /** What the article's own text gives away of sources that are otherwise hidden. */
  copied: number;
  named: string[];
};

export function disclosedBy(page: PublicArticle, article: Article, privacy: Privacy, shown: Disclosure): Disclosed {
  const evidence = evidenceOf(article.research);
  const quoted = Object.entries(page.citations).flatMap(([factId, { quote }]) =>
    quote === null ? [] : [evidence.get(factId)?.passage.document.id],
  );
  const sources = citedSources(article).map(({ document: { id, title } }, at) => ({
    title,
    isPrivate: privacy.documentIds.has(id),
    shownAs: page.sources[at]?.document.title ?? "",
    address: page.sources[at]?.document.url ?? page.sources[at]?.origin ?? null,
    quotes: quoted.filter((one) => one === id).length,
  }));
  const blocks = page.sections.flatMap((section) => section.blocks);
  const links = blocks.flatMap(({ sentences }) =>
    sentences.flatMap(({ spans }) => spans.flatMap(({ href }) => href ?? [])),
  );
  const names = [page.title, ...page.sections.map(({ heading }) => heading), ...blocks.map(({ label }) => label)];
  const hidden = shown.showQuotes ? [] : sources.filter(({ isPrivate }) => isPrivate).map(({ title }) => title);
  const copies = copiedSentences(article).filter(({ from }) => privacy.documentIds.has(from.passage.document.id));
  return {
    sources,
    links: [...new Set(links)],
    withheld: publicText(article, privacy, shown.showQuotes).withheld,
    copied: shown.showQuotes ? 0 : copies.length,
    named: [...new Set(hidden)].filter((title) => names.some((name) => name?.toLowerCase() === title.toLowerCase())),
  };
}
