import type { IncomingMessage } from "node:http";
import { Problem } from "#lib/domain/problem";
import { isLoopback, type Site } from "./site";

type RequestHead = Pick<IncomingMessage, "method" | "headers">;

function foreignHost({ headers }: RequestHead, { accounts }: Site): boolean {
  // With accounts a rebound name gains nothing, since it carries no cookie.
  return !accounts && !isLoopback(URL.parse(`http://${headers.host}`)?.hostname ?? "");
}

function crossSite({ method, headers }: RequestHead, { publicUrl }: Site): boolean {
  const reads = method === "GET" || method === "HEAD";
  // Following a link to the app, from a chat or a wiki, is the one thing that another site may do.
  if (reads && headers["sec-fetch-mode"] === "navigate") return false;
  if (headers["sec-fetch-site"] === "cross-site" || headers["sec-fetch-site"] === "same-site") return true;
  if (headers.origin === undefined || headers.origin === publicUrl) return false;
  return URL.parse(headers.origin)?.host !== headers.host?.toLowerCase();
}

/** Keeps a web page from driving the app through its visitor's browser. Scripts send none of these headers. */
export function refusalOf(request: RequestHead, site: Site): Problem | null {
  if (foreignHost(request, site)) {
    return new Problem(
      "forbidden",
      "Without accounts Stormdesk answers only as localhost. Set --public-url to share it.",
    );
  }
  if (crossSite(request, site)) return new Problem("forbidden", "Requests from other sites are refused.");
  return null;
}
