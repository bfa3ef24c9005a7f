import { gunzipSync } from "node:zlib";
import { isTag } from "domhandler";
import { DomUtils, parseDocument } from "htmlparser2";
import { SOURCE_LIMITS } from "#lib/domain/library/source";
import { isProblem, Problem } from "#lib/domain/problem";
import { type FetchedPage, statusOf } from "#lib/http/fetch-page";

// The protocol's own limit.
const MOST_BYTES = 50 * 2 ** 20;

/** The cause of a problem with one sitemap. */
export type SitemapFailure = { address?: string; status?: number };

type Parsed = { pages: string[]; sitemaps: string[] };

function unpacked(bytes: Uint8Array): Uint8Array {
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return bytes;
  try {
    return gunzipSync(bytes, { maxOutputLength: MOST_BYTES });
  } catch {
    throw new Problem("unreadable", "It is damaged, or unpacks to more than 50 MB.");
  }
}

/** A list of pages, an index of sitemaps, or plain text with an address a line. */
export function parseSitemap(bytes: Uint8Array): Parsed {
  const text = new TextDecoder().decode(unpacked(bytes)).trim();
  if (/^https?:\/\//.test(text)) return { pages: text.split(/\s+/), sitemaps: [] };
  const children = (parent: Parameters<typeof DomUtils.getChildren>[0], name: RegExp) =>
    DomUtils.getChildren(parent)
      .filter(isTag)
      .filter((child) => name.test(child.name));
  const [root] = children(parseDocument(text, { xmlMode: true }), /^(?:\w+:)?(?:urlset|sitemapindex)$/);
  if (!root) throw new Problem("unreadable", "It is not a sitemap.");
  // The parser forgives a file that breaks off, whose missing pages would then count as deleted.
  if (root.children.length && !text.includes(`</${root.name}`)) throw new Problem("unreadable", "It is cut short.");
  const addresses = (name: RegExp) =>
    children(root, name)
      .flatMap((entry) => children(entry, /^(?:\w+:)?loc$/))
      .map((location) => DomUtils.textContent(location).trim());
  return { pages: addresses(/^(?:\w+:)?url$/), sitemaps: addresses(/^(?:\w+:)?sitemap$/) };
}

/** Every page that these sitemaps and those below them list. If one cannot be read, the whole fails. */
export async function readSitemaps(
  addresses: string[],
  fetch: (address: string) => Promise<FetchedPage>,
): Promise<{ pages: URL[]; foundAt: URL[] }> {
  const [queue, pages, foundAt]: [Set<string>, URL[][], URL[]] = [new Set(addresses), [], []];
  for (const address of queue) {
    if (queue.size > SOURCE_LIMITS.sitemaps)
      throw new Problem("too-large", `The site has over ${SOURCE_LIMITS.sitemaps} sitemaps. Connect one of them.`);
    try {
      const { url, bytes } = await fetch(address);
      const parsed = parseSitemap(bytes);
      foundAt.push(new URL(url));
      pages.push(parsed.pages.flatMap((page) => URL.parse(page, url) ?? []));
      for (const sitemap of parsed.sitemaps) queue.add(URL.parse(sitemap, url)?.href ?? sitemap);
    } catch (error) {
      if (!isProblem(error)) throw error;
      const cause: SitemapFailure = { address, status: statusOf(error) };
      throw new Problem(error.code, `The sitemap ${address} could not be read. ${error.message}`, { cause });
    }
    if (pages.reduce((sum, { length }) => sum + length, 0) > SOURCE_LIMITS.files * 5)
      throw new Problem("too-large", "The sitemaps list over 500,000 pages. Connect one of them.");
  }
  return { pages: pages.flat(), foundAt };
}
