import { type Loopback, sendJson, startLoopback } from "./loopback";

export type FakeWikiPage = {
  title: string;
  /** Without it, search finds the page but it has been deleted since. */
  html?: string;
  redirectsTo?: string;
  disambiguation?: boolean;
};

/** Each count is how many of the next requests fail in that way. `old` is a wiki without `tocdata`. */
export type WikiFaults = { lagging?: number; limited?: number; old?: boolean };
export type FakeWikipedia = Loopback & { address: string; faults: WikiFaults };

const failure = (code: string, info: string) => ({ error: { code, info } });

function search(pages: FakeWikiPage[], query: string, site: string): object {
  if (query.length > 300)
    return failure("request_too_long", "Search request is longer than the maximum allowed length");
  const words = query.toLowerCase().split(/\s+/);
  const found = pages
    .filter(({ title, html }) =>
      words.some((word) => word.length > 3 && `${title} ${html}`.toLowerCase().includes(word)),
    )
    .map(({ title, disambiguation }, rank) => ({
      title,
      index: rank + 1,
      fullurl: `${site}/wiki/${encodeURIComponent(title.replaceAll(" ", "_"))}`,
      ...(disambiguation && { pageprops: { disambiguation: "" } }),
    }));
  // A generator's pages do not come in the order of their rank.
  return { batchcomplete: true, ...(found.length && { query: { pages: found.reverse() } }) };
}

function parse(pages: FakeWikiPage[], parameters: URLSearchParams, old = false): object {
  const named = pages.find(({ title }) => title === parameters.get("page"));
  const page = pages.find(({ title }) => parameters.has("redirects") && title === named?.redirectsTo) ?? named;
  if (!page?.html) return failure("missingtitle", "The page you specified doesn't exist.");
  const wanted = parameters.get("prop")?.split("|") ?? [];
  const headings = [...page.html.matchAll(/<h([2-4])[^>]*>(.*?)<\/h\1>/g)].map(([, level, line]) => ({
    depth: Number(level) - 1,
    line,
  }));
  const tocdata = headings.length ? { sections: headings.map(({ depth, line }) => ({ tocLevel: depth, line })) } : null;
  return {
    parse: {
      title: page.title,
      ...(wanted.includes("revid") && { revid: 9001 }),
      ...(wanted.includes("text") && { text: `<div class="mw-parser-output">${page.html}</div>` }),
      ...(wanted.includes("tocdata") && !old && { tocdata }),
      ...(wanted.includes("sections") && { sections: headings.map(({ depth, line }) => ({ toclevel: depth, line })) }),
    },
  };
}

/** The Action API of every language's Wikipedia, at `address`. */
export async function startFakeWikipedia(pages: FakeWikiPage[]): Promise<FakeWikipedia> {
  const faults: WikiFaults = {};
  const server = await startLoopback(({ url, headers }, response) => {
    const soon = { "retry-after": "0.1" };
    if (!/^\S+\/\S+ /.test(headers["user-agent"] ?? "")) return void response.writeHead(403).end("Set a user-agent");
    if (faults.limited) {
      faults.limited--;
      return void response.writeHead(429, { "content-type": "text/html", ...soon }).end("<h1>Too many requests</h1>");
    }
    if (faults.lagging && url.searchParams.has("maxlag")) {
      faults.lagging--;
      return sendJson(response, 200, failure("maxlag", "Waiting for db1: 7 seconds lagged"), soon);
    }
    const query = url.searchParams.get("gsrsearch");
    const site = `${url.origin}/${url.pathname.split("/")[1]}`;
    sendJson(response, 200, query === null ? parse(pages, url.searchParams, faults.old) : search(pages, query, site));
  });
  return { ...server, faults, address: `${server.url}/{lang}/w/api.php` };
}
