import type { ServerResponse } from "node:http";
import type { SearchServiceName } from "#lib/domain/search/web-settings";
import { type Loopback, type Seen, sendJson, startLoopback } from "./loopback";

export const FAKE_SEARCH_KEY = "right-key";
/** Every result carries this as its summary, so a test can see that no summary is ever stored. */
export const FAKE_SUMMARY = "A machine summary of the page";

/** Change these while the fake runs to make it fail or recover. */
export type SearchFaults = {
  /** Searches left before the quota is spent. */
  quota?: number;
  /** The least time between two requests, in milliseconds. */
  spacing?: number;
  /** This many of the next requests fail with 500. */
  serverErrors?: number;
  searxng?: "json-off" | "engines-down" | "one-suspended" | "limiter" | "html";
  /** Tavily's other status for a spent allowance. */
  payAsYouGo?: boolean;
};
export type FakeSearch = Loopback & { faults: SearchFaults; queries: string[]; turnedAway: number };

type Exchange = { request: Seen; response: ServerResponse; query: string; tooFast: boolean; faults: SearchFaults };
type Result = { url: string; title: string };
/** `search` spends quota, so a dialect calls it only once the request has passed its checks. */
type Dialect = (exchange: Exchange, search: () => Result[]) => unknown;

const searxng: Dialect = ({ request, response, query, tooFast, faults }, search) => {
  const html = { "content-type": "text/html" };
  if (faults.searxng === "json-off") return response.writeHead(403, html).end("<h1>Forbidden</h1>");
  if (faults.searxng === "limiter" || tooFast) return response.writeHead(429).end("Too Many Requests");
  if (request.url.pathname !== "/search") return response.writeHead(308, { location: "/search" }).end();
  if (!query) return sendJson(response, 400, { error: "No query" });
  if (/(^|\s)!!/.test(query)) return response.writeHead(302, { location: "/elsewhere" }).end();
  if (faults.searxng === "html" || request.url.searchParams.get("format") !== "json") {
    return response.writeHead(200, html).end("<h1>Results</h1>");
  }
  if (faults.searxng === "engines-down") {
    return sendJson(response, 200, { results: [], unresponsive_engines: [["google", "Suspended: CAPTCHA"]] });
  }
  const results = search().map((result, rank) => ({ ...result, content: rank ? "" : FAKE_SUMMARY }));
  const withoutAddress = results.length ? [{ url: null, title: "An answer box", content: "" }] : [];
  const unresponsive_engines = faults.searxng === "one-suspended" ? [["google", "Suspended: CAPTCHA"]] : [];
  return sendJson(response, 200, { query, results: [...withoutAddress, ...results], unresponsive_engines });
};

const brave: Dialect = ({ request, response, query, tooFast, faults }, search) => {
  const refuse = (status: number, code: string) =>
    sendJson(response, status, { type: "ErrorResponse", error: { status, code, detail: code.toLowerCase() } });
  if (request.url.pathname !== "/res/v1/web/search") return response.writeHead(404).end();
  if (request.headers["x-subscription-token"] !== FAKE_SEARCH_KEY) return refuse(422, "SUBSCRIPTION_TOKEN_INVALID");
  const unlisted = ["ja", "zh", "pt"].includes(request.url.searchParams.get("search_lang") ?? "");
  if (!query || query.length > 400 || query.split(" ").length > 50 || unlisted) return refuse(422, "VALIDATION");
  if (tooFast) return refuse(429, "RATE_LIMITED");
  if (faults.quota === 0) return refuse(429, "QUOTA_LIMITED");
  const results = search().map((result) => ({ ...result, description: `<strong>${FAKE_SUMMARY}</strong>` }));
  return sendJson(response, 200, { type: "search", ...(results.length && { web: { type: "search", results } }) });
};

const tavily: Dialect = ({ request, response, query, tooFast, faults }, search) => {
  const refuse = (status: number, error: string) => sendJson(response, status, { detail: { error } });
  if (request.method !== "POST" || request.url.pathname !== "/search") return response.writeHead(404).end();
  if (request.headers.authorization !== `Bearer ${FAKE_SEARCH_KEY}`) return refuse(401, "Invalid API key");
  if (!query || query.length > 400) return refuse(400, "The query is too long or missing");
  if (tooFast) return refuse(429, "Too many requests");
  if (faults.quota === 0) return refuse(faults.payAsYouGo ? 433 : 432, "The allowance is spent");
  const results = search().map((result) => ({ ...result, content: FAKE_SUMMARY, score: 0.8, raw_content: null }));
  return sendJson(response, 200, { query, answer: null, results });
};

/** Speaks one service's wire format. `find` gives the addresses that a query finds. */
export async function startFakeSearch(
  service: SearchServiceName,
  find: (query: string) => string[],
): Promise<FakeSearch> {
  const state = { faults: {} as SearchFaults, queries: [] as string[], turnedAway: 0 };
  let lastAt = Number.NEGATIVE_INFINITY;
  const server = await startLoopback((request, response) => {
    const { faults } = state;
    if (faults.serverErrors) {
      faults.serverErrors--;
      return sendJson(response, 500, { error: "search error" });
    }
    const query: string = request.body ? JSON.parse(request.body).query : (request.url.searchParams.get("q") ?? "");
    const tooFast = request.at - lastAt < (faults.spacing ?? 0);
    if (tooFast) state.turnedAway++;
    else lastAt = request.at;
    ({ searxng, brave, tavily })[service]({ request, response, query, tooFast, faults }, () => {
      if (faults.quota) faults.quota--;
      state.queries.push(query);
      return find(query).map((url) => ({ url, title: "A result" }));
    });
  });
  return Object.assign(state, server);
}

/** A web site of HTML pages by path. Any other path is a 404. */
export function startFakeSite(pages: Record<string, string>): Promise<Loopback> {
  return startLoopback(({ url }, response) => {
    const page = pages[url.pathname];
    response.writeHead(page ? 200 : 404, { "content-type": "text/html; charset=utf-8" }).end(page ?? "Not found");
  });
}
