import { once } from "node:events";
import { type IncomingMessage, type OutgoingHttpHeaders, request } from "node:http";
import { text } from "node:stream/consumers";
import { afterEach, describe, expect, test } from "vitest";
import { type Site, siteFor } from "./site";
import { type Handler, startWebServer, type WebServer } from "./web-server";

const LOCAL = siteFor("127.0.0.1");
const TEAM = siteFor("127.0.0.1", "https://docs.example.com");
const MEGABYTE = 1024 * 1024;

const echo: Handler = async (incoming, response) => {
  const { length } = await text(incoming);
  response.end(JSON.stringify({ length, headers: incoming.headers }));
};

let server: WebServer | undefined;
afterEach(async () => {
  await server?.stop();
  server = undefined;
});

async function start(site: Site, handle = echo): Promise<WebServer> {
  server = await startWebServer({ host: "127.0.0.1", port: 0, site, handle });
  return server;
}

async function send(url: string, method: string, headers: OutgoingHttpHeaders, body?: Buffer) {
  const outgoing = request(url, { method, headers, agent: false }).on("error", () => {});
  outgoing.end(body);
  const [response] = (await once(outgoing, "response")) as [IncomingMessage];
  return { status: response.statusCode, headers: response.headers, body: JSON.parse(await text(response)) };
}

test("accounts are off on loopback alone", () => {
  for (const host of ["127.0.0.1", "localhost", "::1", "127.0.0.2"]) expect(siteFor(host).accounts).toBe(false);
  for (const host of ["0.0.0.0", "::", "", "192.0.2.1", "localhost.example"]) expect(siteFor(host).accounts).toBe(true);
  expect(siteFor("127.0.0.1", "https://Docs.Example.com/")).toEqual(TEAM);
  for (const url of ["docs.example.com", "https://example.com/docs", "ftp://example.com"]) {
    expect(() => siteFor("127.0.0.1", url)).toThrow(/public URL/);
  }
});

describe.each<[string, Site, string, OutgoingHttpHeaders, number]>([
  ["a script", LOCAL, "POST", {}, 200],
  ["our own page", LOCAL, "POST", { host: "localhost:3000", origin: "http://localhost:3000" }, 200],
  ["an IPv6 host", LOCAL, "GET", { host: "[::1]:3000" }, 200],
  ["a link on another site", LOCAL, "GET", { "sec-fetch-site": "cross-site", "sec-fetch-mode": "navigate" }, 200],
  ["a foreign host", LOCAL, "GET", { host: "other.example" }, 403],
  ["a host that only starts like ours", LOCAL, "GET", { host: "127.0.0.1.other.example" }, 403],
  ["a proxy in front of an app without accounts", LOCAL, "GET", { "x-forwarded-for": "192.0.2.7" }, 403],
  ["another site's form", LOCAL, "POST", { "sec-fetch-site": "cross-site", "sec-fetch-mode": "navigate" }, 403],
  ["another site's fetch", LOCAL, "GET", { "sec-fetch-site": "cross-site", "sec-fetch-mode": "no-cors" }, 403],
  ["another port's page", LOCAL, "POST", { host: "localhost:3000", origin: "http://localhost:8080" }, 403],
  ["a sandboxed frame", LOCAL, "POST", { origin: "null" }, 403],
  ["the public origin, through a proxy that rewrites Host", TEAM, "POST", { origin: "https://docs.example.com" }, 200],
  ["a sibling site", TEAM, "POST", { host: "docs.example.com", origin: "https://blog.example.com" }, 403],
])("%s", (_, site, method, headers, status) => {
  test(`gets ${status}`, async () => {
    const answer = await send((await start(site)).url, method, headers);
    expect(answer.status).toBe(status);
    expect(answer.body.error?.code).toBe(status === 403 ? "forbidden" : undefined);
  });
});

test("a client cannot choose its nonce, or the address that its attempts count against", async () => {
  const claims = { "content-security-policy": "script-src 'nonce-mine'", "x-stormdesk-client": "192.0.2.1" };
  const { url } = await start(TEAM);
  const first = await send(url, "GET", { ...claims, "x-forwarded-for": "192.0.2.1, 192.0.2.9" });
  const second = await send(url, "GET", claims);
  expect(first.body.headers["content-security-policy"]).toBe(first.headers["content-security-policy"]);
  expect(first.headers["content-security-policy"]).not.toBe(second.headers["content-security-policy"]);
  expect([first, second].map(({ body }) => body.headers["x-stormdesk-client"])).toEqual(["192.0.2.9", "127.0.0.1"]);
});

test.each([
  ["declares its length", {}],
  ["comes in chunks", { "transfer-encoding": "chunked" }],
])("a body that %s is held to the limit", async (_, headers) => {
  const { url } = await start(LOCAL);
  const keptOpen = { ...headers, connection: "keep-alive" };
  const post = (path: string, bytes: number) => send(url + path, "POST", keptOpen, Buffer.alloc(bytes, "a"));
  expect((await post("/api/runs", 5 * MEGABYTE)).body.length).toBe(5 * MEGABYTE);
  expect(await post("/api/runs", 6 * MEGABYTE)).toMatchObject({ status: 413, body: { error: { code: "too-large" } } });
  expect((await post("/api/library/upload", 30 * MEGABYTE)).body.length).toBe(30 * MEGABYTE);
});

test("an unexpected error's message stays out of the response", async () => {
  const { url } = await start(LOCAL, () => Promise.reject(new Error("private words")));
  const { status, body } = await send(url, "GET", {});
  expect(status).toBe(500);
  expect(body.error.message).not.toContain("private");
});

test("a port in use is named", async () => {
  const port = Number(new URL((await start(LOCAL)).url).port);
  await expect(startWebServer({ host: "127.0.0.1", port, site: LOCAL, handle: echo })).rejects.toThrow(/is in use/);
});

test("stopping ends event streams cleanly and lets an ordinary request finish", async () => {
  const arrived = Promise.withResolvers<() => void>();
  const { url, stop } = await start(LOCAL, async (incoming, response) => {
    if (incoming.url === "/events") response.setHeader("content-type", "text/event-stream").write(": open\n\n");
    else arrived.resolve(() => response.end("saved"));
  });
  const stream = await fetch(`${url}/events`);
  const saving = fetch(`${url}/save`);
  const finish = await arrived.promise;
  const stopped = stop();
  server = undefined;
  expect(await stream.text()).toBe(": open\n\n");
  finish();
  expect(await (await saving).text()).toBe("saved");
  await stopped;
});
