import { syncedFiles } from "#db/library/sources";
import type { Source } from "#lib/domain/library/source";
import { isProblem, Problem } from "#lib/domain/problem";
import { plural } from "#lib/domain/text/plural";
import { type FetchOptions, fetchPage, statusOf } from "#lib/http/fetch-page";
import { webSettings } from "#lib/http/web-settings";
import { type ListedFile, type Listing, type ListOptions, pathFilter } from "./listing";
import { type Robots, readRobots } from "./robots";
import { readSitemaps, type SitemapFailure } from "./sitemap";

const NAMES_A_SITEMAP = /\.(?:xml|gz|txt)$|sitemap[^/]*$/i;

/** A sitemap often says http for https, or leaves out the www. */
const sameSite = (one: URL, other: URL) => one.host.replace(/^www\./, "") === other.host.replace(/^www\./, "");

function decoded(path: string): string {
  try {
    return decodeURI(path)
      .replace(/\p{Cc}/gu, encodeURIComponent)
      .normalize("NFC");
  } catch {
    return path;
  }
}

/** The pages that the sitemap lists, and the folder of the site that their paths start from. */
async function findPages(address: URL, robots: Robots, options: FetchOptions): Promise<{ pages: URL[]; root: URL }> {
  const fetch = (sitemap: string) => fetchPage(sitemap, options);
  if (NAMES_A_SITEMAP.test(address.pathname)) {
    const { pages, foundAt } = await readSitemaps([address.href], fetch);
    const beside = new URL(".", foundAt[0]);
    // Some sites keep their sitemaps in a folder of their own.
    const holdsPages = pages.some(({ pathname }) => pathname.startsWith(beside.pathname));
    return { pages, root: holdsPages ? beside : new URL("/", beside) };
  }
  const root = new URL(address.pathname.replace(/\/?$/, "/"), address);
  const nearest = [...new Set([new URL("sitemap.xml", root).href, `${root.origin}/sitemap.xml`])];
  for (const sitemaps of [robots.sitemaps, ...nearest.map((one) => [one])]) {
    const found = await readSitemaps(sitemaps, fetch).catch((error) => {
      // Only a guess may be missing. Going on after any other failure could end in a shorter list, and retire pages.
      const { address, status } = (isProblem(error) && (error.cause as SitemapFailure)) || {};
      const absent = sitemaps !== robots.sitemaps && address === sitemaps[0] && status === 404;
      return absent ? null : Promise.reject(error);
    });
    if (found?.pages.some(({ pathname }) => pathname.startsWith(root.pathname))) return { pages: found.pages, root };
  }
  const advice = "Give the sitemap's own address, or say that this is a git repository.";
  throw new Problem("unreadable", `No sitemap was found for ${root.href}, in robots.txt or as sitemap.xml. ${advice}`);
}

const pageName = ({ pathname }: URL) =>
  decoded(pathname)
    .toLowerCase()
    .replace(/(?:\/index)?(?:\.html?|\.php)?\/?$/, "");

/** A site may tidy a page's address, or put a language before it. Any other redirect may end at a sign-in or home page. */
function isSamePage(listed: URL, found: URL): boolean {
  const [name, other] = [pageName(listed), pageName(found)];
  const samePath = other === name || other.replace(/^\/[a-z]{2}(?:-[a-z]{2,4})?(?=\/|$)/, "") === name;
  return samePath && [...listed.searchParams].every(([key, value]) => found.searchParams.has(key, value));
}

function pageFile(path: string, url: URL, robots: Robots, options: FetchOptions): ListedFile {
  function permits(next: URL): true {
    // Such a redirect usually leads to a sign-in page, whose text must not replace the document's.
    if (!sameSite(next, url)) throw new Problem("unreadable", `It redirects to another site, ${next.host}.`);
    if (!robots.allows(next)) throw new Problem("unreadable", "It redirects to a page that robots.txt rules out.");
    return true;
  }
  return {
    path,
    async fetch(known) {
      await robots.turn();
      try {
        const page = await fetchPage(url.href, { ...options, permits, conditions: JSON.parse(known ?? "{}") });
        const found = new URL(page.url);
        if (!isSamePage(url, found))
          throw new Problem("unreadable", `It redirects to another page, ${found.pathname}.`);
        return { ...page, stamp: JSON.stringify(page.conditions) };
      } catch (error) {
        const status = statusOf(error);
        if (status === 304 && known) return "unchanged";
        if (status === 404 || status === 410) return "gone";
        throw error;
      }
    },
  };
}

export async function listSite(source: Source, { signal, onProgress }: ListOptions): Promise<Listing> {
  onProgress("Reading the sitemap");
  const options = { signal, privateHosts: (await webSettings()).privateHosts };
  const address = new URL(source.address);
  const robotsBySite = new Map([[address.origin, await readRobots(address.origin, options)]]);
  const { pages, root } = await findPages(address, robotsBySite.get(address.origin) as Robots, options);
  const prefix = `${decoded(root.pathname)}${source.subfolder && `${source.subfolder}/`}`;
  const wanted = pathFilter(source);

  const files = new Map<string, ListedFile>();
  const left = { elsewhere: 0, ruledOut: 0 };
  for (const url of pages) {
    const whole = decoded(url.pathname).replace(/\/?$/, "/");
    const path = `${whole.slice(prefix.length, -1) || "index"}${url.search}`;
    if (!sameSite(url, root) || !/^https?:$/.test(url.protocol)) left.elsewhere++;
    else if (whole.startsWith(prefix) && wanted(path) && !files.has(path)) {
      const robots = robotsBySite.get(url.origin) ?? (await readRobots(url.origin, options));
      robotsBySite.set(url.origin, robots);
      if (robots.allows(url)) files.set(path, pageFile(path, url, robots, options));
      else left.ruledOut++;
    }
  }

  // Pages that it already has come first, so that a sitemap in another order does not change which are kept.
  const known = new Set((await syncedFiles(source.id)).map(({ path }) => path));
  const ranked = [...files.values()].sort((one, other) => Number(known.has(other.path)) - Number(known.has(one.path)));
  const passedOver = ranked.slice(source.pageLimit).map(({ path }) => path);
  const notes = [
    [passedOver.length, `past the limit of ${plural(source.pageLimit, "page")}`],
    [left.ruledOut, "that robots.txt rules out"],
    [left.elsewhere, "on another site"],
  ] as const;
  return {
    files: ranked.slice(0, source.pageLimit),
    passedOver,
    notes: notes.flatMap(([count, why]) => (count ? `Not read: ${plural(count, "page")} ${why}.` : [])),
  };
}
