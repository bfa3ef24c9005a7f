import type { IncomingMessage } from "node:http";
import { Problem } from "#lib/domain/problem";
import { isLoopback, type Site } from "./site";

type RequestHead = Pick<IncomingMessage, "method" | "headers">;

/** Another name is a web page that has rebound its own to this machine, or a proxy that would let everyone in. */
function fromElsewhere({ headers }: RequestHead): boolean {
  const clients = String(headers["x-forwarded-for"] ?? "localhost").split(",");
  const host = URL.parse(`http://${headers.host}`)?.hostname ?? "";
  return ![host, ...clients].every((name) => isLoopback(name.trim()));
}

function crossSite({ method, headers }: RequestHead, { publicUrl }: Site): boolean {
  const reads = method === "GET" || method === "HEAD";
  // Following a link to the app, from a chat or a wiki, is the one thing that another site may do.
  if (reads && headers["sec-fetch-mode"] === "navigate") return false;
  if (headers["sec-fetch-site"] === "cross-site" || headers["sec-fetch-site"] === "same-site") return true;
  if (headers.origin === undefined || headers.origin === publicUrl) return false;
  // Next.js fetches the target of an action's redirect from this server, naming the browser's host as forwarded.
  // No page can add that header to a request for another site.
  const ours = [headers.host?.toLowerCase(), headers["x-forwarded-host"]];
  return !ours.includes(URL.parse(headers.origin)?.host ?? "no host");
}

/** Keeps a web page from driving the app through its visitor's browser. Scripts send none of these headers. */
export function refusalOf(request: RequestHead, site: Site): Problem | null {
  if (!site.accounts && fromElsewhere(request)) {
    return new Problem(
      "forbidden",
      "Without accounts Stormdesk answers only as localhost. Set --public-url to share it.",
    );
  }
  if (crossSite(request, site)) return new Problem("forbidden", "Requests from other sites are refused.");
  return null;
}
