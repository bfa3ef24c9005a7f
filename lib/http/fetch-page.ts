import { fetch } from "undici";
import { isProblem, Problem } from "#lib/domain/problem";
import { guardedAgent, type Network, systemNetwork } from "./guard";
import { networkCause, readBody, userAgent } from "./request";

export const PAGE_LIMITS = { bytes: 25 * 2 ** 20, milliseconds: 30_000, redirects: 5 };

/** `url` is where the page was found in the end, after redirects. */
export type FetchedPage = { url: string; bytes: Uint8Array; contentType: string };

export type FetchOptions = {
  signal?: AbortSignal;
  privateHosts?: string[];
  /** Asked about the address and about every redirect. */
  permits?(url: URL): boolean;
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

/** Throws a problem that gives the cause. Private addresses are refused unless `privateHosts` lists the host. */
export async function fetchPage(address: string, options: FetchOptions = {}): Promise<FetchedPage> {
  const { signal, privateHosts = [], permits, limits = PAGE_LIMITS, network = systemNetwork } = options;
  const dispatcher = guardedAgent(privateHosts, network);
  const deadline = AbortSignal.any([AbortSignal.timeout(limits.milliseconds), ...(signal ? [signal] : [])]);
  const headers = { "user-agent": userAgent(""), accept: "text/html, application/pdf;q=0.9, */*;q=0.8" };
  try {
    let url = pageAddress(address);
    for (let redirects = 0; redirects <= limits.redirects; redirects++) {
      if (permits && !permits(url)) throw new Problem("forbidden", `The domain lists rule out ${url.hostname}.`);
      const response = await fetch(url, { dispatcher, headers, redirect: "manual", signal: deadline });
      if (response.ok) {
        const bytes = await readBody(response, limits.bytes);
        return { url: url.href, bytes, contentType: response.headers.get("content-type") ?? "" };
      }
      await response.body?.cancel();
      const location = response.status < 400 && response.headers.get("location");
      if (!location) throw new Problem("unreadable", `The site answered with status ${response.status}.`);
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
