import { loadArticle } from "#db/articles/articles";
import { loadDocument, versionsOf } from "#db/library/documents";
import { citedSources, isFromWeb } from "#lib/domain/article/cited-sources";
import type { Document } from "#lib/domain/library/document";
import { isProblem, Problem } from "#lib/domain/problem";
import type { Brief } from "#lib/domain/run/brief";
import { plural } from "#lib/domain/text/plural";
import { webSettings } from "#lib/http/web-settings";
import { languageOf } from "#lib/web/search-language";
import type { Ending, Job } from "../steps";

async function fetchAgain({ source, origin, title }: Document, brief: Brief, signal: AbortSignal): Promise<void> {
  const settings = await webSettings();
  if (source === "wikipedia") {
    const { storeWikipediaPage } = await import("#lib/web/web-passages");
    if (await storeWikipediaPage({ settings, language: languageOf(brief), signal }, { url: origin, title })) return;
    throw new Problem("unreadable", "It no longer exists.");
  }
  const { fetchPage } = await import("#lib/http/fetch-page");
  const { isPermitted } = await import("#lib/web/domains");
  const { storePage } = await import("#lib/library/store-page");
  const page = await fetchPage(origin, {
    signal,
    privateHosts: settings.privateHosts,
    permits: (url) => isPermitted(url, brief),
  });
  await storePage({ source: "web", ...page, origin, signal });
}

/** Fetches the cited web pages again. A changed page becomes a new version, which is what makes a sentence stale. */
export async function refetchSources({ run, signal }: Job): Promise<Ending> {
  const cited = citedSources(await loadArticle(run.articleId)).map(({ document }) => document);
  const pages = new Map(cited.filter(isFromWeb).map(({ origin, id }) => [origin, id]));
  const failures: string[] = [];
  let changed = 0;
  for (const [origin, id] of pages) {
    const document = await loadDocument(id);
    try {
      if (document) await fetchAgain(document, run.brief, signal);
      if ((await versionsOf(null, origin))[0]?.id !== id) changed++;
    } catch (error) {
      // A page that cannot be fetched today has not thereby changed.
      if (!isProblem(error)) throw error;
      failures.push(`${origin} was not fetched. ${error.message}`);
    }
  }
  const summary = `Fetched ${plural(pages.size - failures.length, "page")} again; ${changed} had changed.`;
  return { status: "done", message: [summary, ...failures].join(" ") };
}
