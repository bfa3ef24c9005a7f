import { fetch, type Headers } from "undici";
import { isProblem, Problem } from "#lib/domain/problem";
import { guardedAgent, type Network, systemNetwork } from "./guard";
import { networkCause, readBody, userAgent } from "./request";

export const PAGE_LIMITS = { bytes: 25 * 2 ** 20, milliseconds: 30_000, redirects: 5 };

/** `url` is where the page was found in the end, after redirects. */
export type FetchedPage = { url: string; bytes: Uint8Array; contentType: string; conditions?: Conditions };

/** The headers that ask for a page only if it has changed. If it has not, the fetch fails with status 304. */
type Conditions = { "if-none-match"?: string; "if-modified-since"?: string };

export type FetchOptions = {
  signal?: AbortSignal;
  privateHosts?: string[];
  /** Asked about the address and about every redirect. */
  permits?(url: URL): boolean;
  /** Those of the last fetch, or none yet. With this, the page comes with those for the next. */
  conditions?: Conditions;
  limits?: typeof PAGE_LIMITS;
  network?: Network;
};

function pageAddress(text: string, base?: URL): URL {
  const url = URL.parse(text, base?.href);
  if (!url || !/^https?:$/.test(url.protocol)) throw new Problem("unreadable", "Only http and https pages are read.");
  if (url.username || url.password) throw new Problem("unreadable", "An address with a password in it is not fetched.");
  url.hash = "";
  return url;
}

function conditionsOf(headers: Headers): Conditions {
  const [tag, modified] = [headers.get("etag"), headers.get("last-modified")];
  // The date counts whole seconds, so a page from this very second could change again under the same one.
  const settled = modified && modified !== headers.get("date");
  return { ...(tag && { "if-none-match": tag }), ...(settled && { "if-modified-since": modified }) };
}

/** The HTTP status with which a fetch failed, if the site answered at all. */
export const statusOf = (error: unknown): number | undefined =>
  isProblem(error) ? (error.cause as { status?: number } | undefined)?.status : undefined;

/** Throws a problem that gives the cause. Private addresses are refused unless `privateHosts` lists the host. */
export async function fetchPage(address: string, options: FetchOptions = {}): Promise<FetchedPage> {
  const { signal, privateHosts = [], permits, conditions, limits = PAGE_LIMITS, network = systemNetwork } = options;
  const dispatcher = guardedAgent(privateHosts, network);
  const deadline = AbortSignal.any([AbortSignal.timeout(limits.milliseconds), ...(signal ? [signal] : [])]);
  const headers = { "user-agent": userAgent(""), accept: "text/html, application/pdf;q=0.9, */*;q=0.8", ...conditions };
  try {
    let url = pageAddress(address);
    for (let redirects = 0; redirects <= limits.redirects; redirects++) {
      if (permits && !permits(url)) throw new Problem("forbidden", `The domain lists rule out ${url.hostname}.`);
      const response = await fetch(url, { dispatcher, headers, redirect: "manual", signal: deadline });
      if (response.ok) {
        const bytes = await readBody(response, limits.bytes);
        const page = { url: url.href, bytes, contentType: response.headers.get("content-type") ?? "" };
        return conditions ? { ...page, conditions: conditionsOf(response.headers) } : page;
      }
      await response.body?.cancel();
      const { status } = response;
      const location = status < 400 && status !== 304 && response.headers.get("location");
      if (!location) throw new Problem("unreadable", `The site answered with status ${status}.`, { cause: { status } });
      url = pageAddress(location, url);
    }
    throw new Problem("unreadable", `It redirects more than ${limits.redirects} times.`);
  } catch (error) {
    signal?.throwIfAborted();
    if (isProblem(error)) throw error;
    if (error instanceof Error && isProblem(error.cause)) throw error.cause;
    throw new Problem("unreadable", `It could not be fetched: ${networkCause(error)}.`);
  } finally {
    await dispatcher.destroy();
  }
}
