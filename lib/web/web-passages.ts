import { passagesOfDocument } from "#db/library/passages";
import type { Exemplar, Passage } from "#lib/domain/library/document";
import { isProblem } from "#lib/domain/problem";
import type { Brief } from "#lib/domain/run/brief";
import type { WebSettings } from "#lib/domain/search/web-settings";
import { fetchPage } from "#lib/http/fetch-page";
import { serviceAddress, webSettings } from "#lib/http/web-settings";
import { storePage } from "#lib/library/store-page";
import { makeCache } from "./cache";
import { candidatePassages } from "./candidates";
import { isPermitted } from "./domains";
import { fitQuery } from "./query";
import { languageOf } from "./search-language";
import type { SearchResult } from "./search-service";
import { searchWeb } from "./search-web";
import { searchWikipedia, type Wiki, wikipediaContents, wikipediaPage, wikipediaPerMinute } from "./wikipedia";
import { articleHtml, textOfHtml } from "./wikipedia-html";

/** For one question. */
const PAGES = { wikipedia: 3, web: 4 };
const EXEMPLARS = 5;

type Search = { brief: Brief; queries: string[]; signal: AbortSignal; warn(message: string): void };
type Read = { documentId: string } | { cause: string };

const searches = makeCache<SearchResult[]>();
const reads = makeCache<Read>();

const sendable = (queries: string[]) => [...new Set(queries.map(fitQuery).filter(Boolean))];

/** Lets every branch finish before it fails, so that what was paid for is in the cache when the run resumes. */
async function settled<Value>(work: Promise<Value>[]): Promise<Value[]> {
  await Promise.allSettled(work);
  return Promise.all(work);
}

/** Every query's first result, then every query's second. */
function inTurns(rankings: SearchResult[][], { leaveOut }: Brief): SearchResult[] {
  const ranked = rankings.flatMap((results) => results.map((result, rank) => ({ result, rank })));
  const byUrl = new Map(ranked.sort((a, b) => a.rank - b.rank).map(({ result }) => [result.url, result]));
  return [...byUrl.values()].filter(({ url }) => !leaveOut.includes(url));
}

/** A page that cannot be read is an outcome, and is remembered. A failing service or disk is thrown. */
async function outcomeOf(store: () => Promise<{ id: string } | null>): Promise<Read> {
  try {
    const document = await store();
    return document ? { documentId: document.id } : { cause: "It no longer exists." };
  } catch (error) {
    if (!isProblem(error) || error.code === "unavailable") throw error;
    return { cause: error.message };
  }
}

/** Reads the first `wanted` results, and one more for each of those that fails. */
async function readPages(
  results: SearchResult[],
  wanted: number,
  read: (result: SearchResult) => Promise<Read>,
  warn: Search["warn"],
): Promise<string[]> {
  async function documentIds(batch: SearchResult[]): Promise<string[]> {
    const outcomes = await settled(batch.map(read));
    return outcomes.flatMap((outcome, index) => {
      if ("documentId" in outcome) return [outcome.documentId];
      warn(`${batch[index]?.url} was left out. ${outcome.cause}`);
      return [];
    });
  }
  const first = await documentIds(results.slice(0, wanted));
  return [...first, ...(await documentIds(results.slice(wanted, 2 * wanted - first.length)))];
}

function findInWikipedia(wiki: Wiki & { signal: AbortSignal }, query: string): Promise<SearchResult[]> {
  const key = ["wikipedia", wiki.settings.wikipediaAddress, wiki.language, query.toLowerCase()];
  return searches(key, wiki.signal, () => searchWikipedia(wiki, query));
}

/** Stores an article as it reads now. Null if there is none. */
export async function storeWikipediaPage(wiki: Wiki, { url, title }: SearchResult): Promise<{ id: string } | null> {
  const edition = /^https:\/\/([\w-]+)\.wikipedia\.org\//.exec(url)?.[1];
  const page = await wikipediaPage({ ...wiki, language: edition ?? wiki.language }, title);
  if (!page) return null;
  // The address names the revision, so a reader opens the very text that was quoted.
  const permalink = `${url}${url.includes("?") ? "&" : "?"}oldid=${page.revid}`;
  const bytes = new TextEncoder().encode(articleHtml(page, wiki.language));
  const content = { title: page.title, bytes, contentType: "text/html", signal: wiki.signal };
  return storePage({ source: "wikipedia", url: permalink, origin: url, ...content });
}

async function fromWikipedia(settings: WebSettings, { brief, queries, signal, warn }: Search): Promise<string[]> {
  const wiki = { settings, language: languageOf(brief), signal };
  if (wikipediaPerMinute(settings) <= 10) {
    warn("Wikipedia is slow without a contact address: 10 requests a minute. Give one under Settings, Web search.");
  }
  const rankings = await settled(queries.map((query) => findInWikipedia(wiki, query)));
  const read = (result: SearchResult) =>
    reads(["wikipedia", result.url], signal, () => outcomeOf(() => storeWikipediaPage(wiki, result)));
  return readPages(inTurns(rankings, brief), PAGES.wikipedia, read, warn);
}

async function fromWeb(settings: WebSettings, { brief, queries, signal, warn }: Search): Promise<string[]> {
  const language = languageOf(brief);
  const lists = { allowDomains: brief.allowDomains, denyDomains: brief.denyDomains };
  const find = (query: string) =>
    searches([settings.service, serviceAddress(settings), language, lists, query.toLowerCase()], signal, () =>
      searchWeb(settings, { query, language, lists }, { signal }),
    );
  async function store({ url }: SearchResult): Promise<{ id: string }> {
    return storePage({
      source: "web",
      signal,
      ...(await fetchPage(url, {
        signal,
        privateHosts: settings.privateHosts,
        permits: (to) => isPermitted(to, lists),
      })),
    });
  }
  const rankings = await settled(queries.map(find));
  const read = (result: SearchResult) =>
    reads(["web", result.url, lists, settings.privateHosts], signal, () => outcomeOf(() => store(result)));
  return readPages(inTurns(rankings, brief), PAGES.web, read, warn);
}

/**
 * Searches the outside sources that the brief chose, stores the pages found, and gives their likeliest passages.
 * A failing service throws an `unavailable` problem; a page that cannot be read is only a warning.
 */
export async function webPassages(search: Search): Promise<Passage[]> {
  const queries = sendable(search.queries);
  const sources = [...(search.brief.wikipedia ? [fromWikipedia] : []), ...(search.brief.web ? [fromWeb] : [])];
  if (queries.length === 0 || sources.length === 0) return [];
  const settings = await webSettings();
  const documentIds = new Set((await settled(sources.map((from) => from(settings, { ...search, queries })))).flat());
  return candidatePassages(await Promise.all([...documentIds].map((id) => passagesOfDocument(id))), queries);
}

// Every article ends with these, and they say nothing of how its subject is organised.
const APPARATUS =
  /^(?:see also|references|notes|footnotes|citations|sources|bibliography|further reading|external links|siehe auch|literatur|weblinks|einzelnachweise|anmerkungen|voir aussi|notes et références|liens externes|véase también|referencias|enlaces externos|脚注|出典|関連項目|外部リンク|参考文献|参见|外部链接)$/i;

/** The table of contents of each subject's best match. Nothing is sent unless the brief chose Wikipedia. */
export async function wikipediaExemplars(input: {
  brief: Brief;
  subjects: string[];
  signal: AbortSignal;
}): Promise<Exemplar[]> {
  if (!input.brief.wikipedia) return [];
  const wiki = { settings: await webSettings(), language: languageOf(input.brief), signal: input.signal };
  const subjects = sendable(input.subjects).slice(0, EXEMPLARS);
  const rankings = await settled(subjects.map((subject) => findInWikipedia(wiki, subject)));
  const titles = new Set(rankings.flatMap(([best]) => (best ? [best.title] : [])));
  async function exemplar(title: string): Promise<Exemplar> {
    let path: string[] = [];
    const headings = (await wikipediaContents(wiki, title)).map(({ html, depth }) => {
      path = [...path.slice(0, depth - 1), textOfHtml(html)];
      return path;
    });
    return { title, documentId: null, headings: headings.filter(([top = ""]) => !APPARATUS.test(top)) };
  }
  return (await settled([...titles].map(exemplar))).filter(({ headings }) => headings.length > 0);
}
