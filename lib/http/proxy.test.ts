import { connect } from "node:net";
import { afterEach, beforeEach, expect, it, onTestFinished, vi } from "vitest";
import { dataFolder } from "#db/folders";
import { type Loopback, startLoopback } from "#e2e/fakes/loopback";
import { startFakeOpenAi } from "#e2e/fakes/openai";
import { type FakeProxy, startFakeProxy } from "#e2e/fakes/proxy";
import { startFakeSearch, startFakeSite } from "#e2e/fakes/search-services";
import { runCli } from "#e2e/harness/app";
import { fetchPage } from "./fetch-page";
import type { Network } from "./guard";
import { fetchWith } from "./proxy";

const PUBLIC = "93.184.216.34";
const ADDRESSES: Record<string, string> = { "site.test": PUBLIC, "wiki.test": "10.0.0.5" };
let site: Loopback;
let proxy: FakeProxy;

/** Like the proxy, it connects to this test's own site and nowhere else. */
const network: Network = {
  resolve: async (hostname) => [ADDRESSES[hostname] ?? (await Promise.reject(new Error("unknown")))],
  connect(_addresses, _options, done) {
    const socket = connect(site.port, "127.0.0.1", () => done(null, socket));
  },
};

beforeEach(async () => {
  site = await startLoopback(({ url }, response) => {
    const location = url.searchParams.get("to");
    response.writeHead(location ? 302 : 200, location ? { location } : {}).end("Hello");
  });
  proxy = await startFakeProxy({ [PUBLIC]: site.port, "wiki.test": site.port, "far.test": site.port });
  for (const name of ["http_proxy", "https_proxy", "no_proxy", "NO_PROXY"]) vi.stubEnv(name, "");
  for (const name of ["HTTP_PROXY", "HTTPS_PROXY"]) vi.stubEnv(name, proxy.url);
});
afterEach(async () => {
  vi.unstubAllEnvs();
  await Promise.all([proxy.close(), site.close()]);
});

it("asks the proxy for the address that the guard checked", async () => {
  await fetchPage("http://site.test/", { network });
  expect([proxy.asked, site.requests[0]?.headers.host]).toEqual([[`${PUBLIC}:80`], "site.test"]);
});

it.each(["", "1"])("keeps private addresses from the proxy (STORMDESK_PROXY_RESOLVES=%s)", async (trusted) => {
  vi.stubEnv("STORMDESK_PROXY_RESOLVES", trusted);
  for (const url of ["http://wiki.test/", "https://10.0.0.5/", "http://[fd00::1]/", site.url])
    await expect(fetchPage(url, { network })).rejects.toMatchObject({ code: "forbidden" });
  expect([proxy.asked, site.requests]).toEqual([[], []]);
});

it("checks a redirect too, and lets a listed host through", async () => {
  const url = "http://site.test/?to=http://wiki.test/";
  await expect(fetchPage(url, { network })).rejects.toMatchObject({ code: "forbidden" });
  await fetchPage(url, { network, privateHosts: ["wiki.test"] });
  expect(proxy.asked).toEqual([`${PUBLIC}:80`, `${PUBLIC}:80`, "wiki.test:80"]);
});

it("leaves a name that only the proxy can look up to it, if the operator says so", async () => {
  await expect(fetchPage("http://far.test/", { network })).rejects.toThrow("STORMDESK_PROXY_RESOLVES");
  vi.stubEnv("STORMDESK_PROXY_RESOLVES", "1");
  await fetchPage("http://far.test/", { network });
  expect(proxy.asked).toEqual(["far.test:80"]);
});

it("goes straight to this machine and to what NO_PROXY names", async () => {
  vi.stubEnv("NO_PROXY", ".example,site.test");
  await fetchPage("http://site.test/", { network });
  await fetchWith()(site.url);
  expect([proxy.asked, site.requests.length]).toEqual([[], 2]);
});

it("names the proxy when it refuses", async () => {
  const privateHosts = ["blocked.test"];
  await expect(fetchPage("https://blocked.test/", { network, privateHosts })).rejects.toThrow(
    "the proxy in HTTPS_PROXY",
  );
});

it("carries a whole run: the model, the search, its pages and the hub", async () => {
  const model = await startFakeOpenAi();
  const page = "<title>Tides</title><article><h1>Tides</h1><p>High tides come about every 12 hours.</p></article>";
  const pages = await startFakeSite({ "/tides": page });
  const search = await startFakeSearch("searxng", () => ["http://pages.test/tides"]);
  const ports = { "model.test": Number(new URL(model.url).port), "search.test": search.port, "pages.test": pages.port };
  const company = await startFakeProxy({ ...ports, "hub.test": pages.port });
  for (const server of [model, pages, search, company]) onTestFinished(server.close);
  const env = {
    ...model.env,
    HTTP_PROXY: company.url,
    HTTPS_PROXY: company.url,
    OPENAI_BASE_URL: "http://model.test/v1",
    HF_ENDPOINT: "http://hub.test",
    HF_HUB_OFFLINE: "",
    STORMDESK_MODELS: `${dataFolder()}/models`,
    STORMDESK_SEARCH_SERVICE: "searxng",
    STORMDESK_SEARCH_URL: "http://search.test",
    STORMDESK_SEARCH_PER_MINUTE: "6000",
    STORMDESK_PRIVATE_HOSTS: "pages.test",
  };
  const args = ["write", "High tides", "--web", "--perspectives", "0", "--turns", "1"];
  expect(await runCli(dataFolder(), args, { env })).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("12 hours"),
  });
  expect(new Set(company.asked)).toEqual(new Set(["model.test", "search.test", "pages.test:80", "hub.test"]));
});
