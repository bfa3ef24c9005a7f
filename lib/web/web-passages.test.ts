import { describe, expect, it, onTestFinished } from "vitest";
import { FAKE_SEARCH_KEY, FAKE_SUMMARY, startFakeSearch, startFakeSite } from "#e2e/fakes/search-services";
import { startFakeWikipedia } from "#e2e/fakes/wikipedia";
import { type BriefInput, briefSchema } from "#lib/domain/run/brief";
import { SEARCH_SERVICES, type SearchServiceName } from "#lib/domain/search/web-settings";
import { saveWebSettings } from "#lib/http/web-settings";
import { webPassages, wikipediaExemplars } from "./web-passages";

const page = (title: string, text: string) =>
  `<html><head><title>${title}</title></head><body><article><h1>${title}</h1><p>${text}</p></article></body></html>`;

const TIDES = `<div class="hatnote">For other uses, see Tide (disambiguation).</div>
  <p>Tides are the rise and fall of the sea, caused by the Moon.<sup class="reference">[1]</sup></p>
  <h2>Range</h2><table><tr><th>Place</th><th>Range</th></tr><tr><td>Fundy</td><td>16 m</td></tr></table>
  <h3><i>Spring</i> &amp; neap</h3><p>Spring tides follow the new and the full Moon.</p>
  <h2>References</h2><ol class="references"><li>A book about tides.</li></ol>`;

async function world(service: SearchServiceName = "brave", paths = ["/tides"]) {
  const site = await startFakeSite({
    "/tides": page("Tide tables", "High tides come about every 12 hours and 25 minutes."),
    "/blog/tides": page("A blog", "Tides are nice to watch from the pier."),
  });
  const search = await startFakeSearch(service, (query) =>
    query.includes("nothing") ? [] : paths.map((path) => site.url + path),
  );
  const wiki = await startFakeWikipedia([
    { title: "Tide (disambiguation)", html: "<p>Tides may be many things.</p>", disambiguation: true },
    { title: "Tide", html: TIDES },
    { title: "Ebbing", redirectsTo: "Tide" },
    { title: "Deleted" },
  ]);
  for (const server of [site, search, wiki]) onTestFinished(server.close);
  const settings = { service, address: search.url, key: FAKE_SEARCH_KEY, perMinute: 6000 };
  await saveWebSettings({ ...settings, wikipediaAddress: wiki.address, privateHosts: [site.host] });
  const warnings: string[] = [];
  const briefWith = (input: Partial<BriefInput>) => briefSchema.parse({ topic: "How the tides work", ...input });
  const fresh = () => new AbortController().signal;
  const ask = (queries: string[], input: Partial<BriefInput> = { web: true }, signal = fresh()) =>
    webPassages({ brief: briefWith(input), queries, signal, warn: (message) => warnings.push(message) });
  const exemplars = (subjects: string[], wikipedia = true) =>
    wikipediaExemplars({ brief: briefWith({ wikipedia }), subjects, signal: fresh() });
  return { site, search, wiki, settings, warnings, ask, exemplars };
}

it("sends nothing for a library-only run", async () => {
  const { ask, exemplars, search, wiki } = await world();
  expect([await ask(["tides"], {}), await exemplars(["tides"], false)]).toEqual([[], []]);
  expect([...search.requests, ...wiki.requests]).toEqual([]);
});

describe.each(["searxng", "brave", "tavily"] as const)("%s", (service) => {
  it("leads to the page's own text, with its address and date, never to the summary", async () => {
    const { ask, site } = await world(service);
    const passages = await ask(["high tides"], { web: true, language: "ja" });
    expect(passages).toMatchObject([
      { text: expect.stringContaining("12 hours"), document: { source: "web", url: `${site.url}/tides` } },
    ]);
    expect(passages[0]?.document.addedAt).toBeCloseTo(Date.now(), -6);
    expect(JSON.stringify(passages)).not.toContain(FAKE_SUMMARY);
  });

  it("trims a query of 600 characters, and does not send an empty one", async () => {
    const { ask, search } = await world(service);
    expect(await ask([`!!g ${"nothing ".repeat(75)}`, "", " ? "])).toEqual([]);
    expect(search.requests).toHaveLength(1);
    expect(search.queries[0]).toMatch(/^g( nothing){37}$/);
  });

  it("retries a server error", async () => {
    const { ask, search } = await world(service);
    search.faults.serverErrors = 1;
    expect(await ask(["nothing"])).toEqual([]);
    expect(search.requests).toHaveLength(2);
  });
});

describe.each(["brave", "tavily"] as const)("%s", (service) => {
  const failure = (what: string) => ({
    code: "unavailable",
    message: expect.stringContaining(`${SEARCH_SERVICES[service].label} ${what}`),
  });

  it("names itself for a wrong key, and works once that is mended", async () => {
    const { ask, search, settings } = await world(service);
    await saveWebSettings({ ...settings, key: "wrong-key" });
    await expect(ask(["nothing"])).rejects.toMatchObject(failure("refused the key"));
    expect(search.requests).toHaveLength(1);
    await saveWebSettings(settings);
    expect(await ask(["nothing"])).toEqual([]);
  });

  it("runs out of quota after five searches, and does not pay for those again on resuming", async () => {
    const { ask, search } = await world(service);
    const queries = [1, 2, 3, 4, 5, 6, 7].map((number) => `nothing ${number}`);
    search.faults.quota = 5;
    await expect(ask(queries)).rejects.toMatchObject(failure("has no quota left"));
    search.faults.quota = 100;
    await ask(queries);
    expect(search.queries.toSorted()).toEqual(queries);
  });
});

it("finds nothing, and does not pause, when SearXNG has one engine suspended", async () => {
  const { ask, search } = await world("searxng");
  search.faults.searxng = "one-suspended";
  expect(await ask(["nothing"])).toEqual([]);
});

it.each([
  ["El Niño", null, "en"],
  ["La Niña forecasts", null, "en"],
  ["Los efectos de El Niño en la pesca", null, "es"],
  ["Die Gezeiten der Nordsee", null, "de"],
  ["Приливы", null, "ru"],
  ["潮の満ち引き", null, "ja"],
  ["Bagyo", "tl", "tl"],
  ["Tidevann", "nb", "no"],
])("asks about %s (language: %s) in the edition %s", async (topic, language, edition) => {
  const { ask, wiki, settings } = await world();
  await saveWebSettings({ ...settings, wikipediaAddress: `${wiki.url}/{lang}/w/api.php` });
  await ask(["nothing"], { topic, language, wikipedia: true }).catch(() => {});
  expect(wiki.requests[0]?.url.pathname).toBe(`/${edition}/w/api.php`);
});

it.each([
  ["json-off", "search.formats"],
  ["html", "Check its address"],
  ["engines-down", "google: Suspended: CAPTCHA"],
  ["limiter", "server.limiter"],
] as const)("SearXNG with %s is an error, not an empty result", async (fault, advice) => {
  const { ask, search } = await world("searxng");
  search.faults.searxng = fault;
  await expect(ask(["tides"])).rejects.toMatchObject({ code: "unavailable", message: expect.stringContaining(advice) });
});

it("queues four interviews for a service that allows one request a second, and caches repeats", async () => {
  const { ask, search, site, settings } = await world();
  await saveWebSettings({ ...settings, perMinute: null });
  search.faults.spacing = 1000;
  const found = await Promise.all(["moon", "sun", "moon", "sun"].map((cause) => ask(["Tides", `tides ${cause}`])));
  expect(found.map((passages) => passages.length)).toEqual([1, 1, 1, 1]);
  expect(search.queries).toHaveLength(3);
  // Unqueued, five or more would be turned away. A busy machine may delay one request into the next one's second.
  expect(search.turnedAway).toBeLessThanOrEqual(1);
  expect(site.requests).toHaveLength(1);
});

it("lets a run go on when another, whose search it shared, is cancelled", async () => {
  const { ask, search } = await world();
  search.faults.serverErrors = 1;
  const first = new AbortController();
  const both = Promise.allSettled([ask(["tides"], { web: true }, first.signal), ask(["tides"])]);
  await expect.poll(() => search.requests.length).toBeGreaterThan(0);
  first.abort();
  expect(await both).toMatchObject([
    { status: "rejected" },
    { value: [{ text: expect.stringContaining("12 hours") }] },
  ]);
});

it("warns of pages that cannot be fetched, and reads the next result instead", async () => {
  const { ask, warnings, site } = await world("brave", ["/a", "/b", "/c", "/d", "/tides"]);
  expect(await ask(["tides"])).toHaveLength(1);
  expect(warnings).toContain(
    `${site.url}/a was left out. The site answered with status 404 (nothing is at that address).`,
  );
});

it("does not fetch a private address because a service found it", async () => {
  const { ask, warnings, site, settings } = await world();
  await saveWebSettings({ ...settings, privateHosts: [] });
  expect(await ask(["tides"])).toEqual([]);
  expect(warnings.join()).toContain("private address");
  expect(site.requests).toEqual([]);
});

it("keeps to the domain lists, and tells the service of them", async () => {
  const { ask, site, search } = await world("brave", ["/blog/tides", "/tides"]);
  await ask(["tides"], { web: true, allowDomains: ["127.0.0.1"], denyDomains: ["127.0.0.1/blog"] });
  expect(site.requests.map(({ url }) => url.pathname)).toEqual(["/tides"]);
  expect(search.queries).toEqual(["tides site:127.0.0.1"]);
});

describe("Wikipedia", () => {
  const wikipedia = { wikipedia: true };

  it("gives the article with its tables and its revision, and without its apparatus", async () => {
    const { ask, wiki } = await world();
    await saveWebSettings({ contact: "ops@example.test" });
    const passages = await ask(["tides"], { ...wikipedia, language: "de-CH" });
    const text = passages.map((passage) => passage.text).join("\n");
    expect(text).toContain("Place: Fundy | Range: 16 m");
    expect(text).not.toMatch(/\[1\]|other uses|many things|A book/);
    expect(passages[0]?.document).toMatchObject({ source: "wikipedia", url: `${wiki.url}/de/wiki/Tide?oldid=9001` });
    expect(wiki.requests[0]?.headers["user-agent"]).toMatch(/^Stormdesk\/\S+ \(ops@example.test\) /);
  });

  it("follows a redirect, and warns of a page that is gone", async () => {
    const { ask, warnings } = await world();
    expect((await ask(["ebbing", "deleted"], wikipedia))[0]?.document.title).toBe("Tide");
    expect(warnings).toEqual([expect.stringContaining("no longer exists")]);
  });

  it("waits out lag and a rate limit, but not for ever", async () => {
    const { ask, wiki } = await world();
    Object.assign(wiki.faults, { lagging: 1, limited: 1 });
    expect(await ask(["x".repeat(301)], wikipedia)).toEqual([]);
    wiki.faults.lagging = 99;
    await expect(ask(["tides"], wikipedia)).rejects.toThrow(/^Wikipedia .*maxlag/);
  });

  it.each([false, true])("gives a table of contents as an exemplar (an older wiki: %s)", async (old) => {
    const { exemplars, wiki } = await world();
    wiki.faults.old = old;
    expect(await exemplars(["tides", "Moon", "deleted", "unheard"])).toEqual([
      { title: "Tide", documentId: null, headings: [["Range"], ["Range", "Spring & neap"]] },
    ]);
  });
});
