import { connect } from "node:net";
import { gzipSync } from "node:zlib";
import { afterEach, beforeEach, describe, expect, it } from "vitest";
import { type Loopback, startLoopback } from "#e2e/fakes/loopback";
import { fetchPage, PAGE_LIMITS } from "./fetch-page";
import { isPublicAddress, type Network } from "./guard";

const PUBLIC = "93.184.216.34";
let site: Loopback;
let connections: string[][];

beforeEach(async () => {
  connections = [];
  site = await startLoopback(({ url }, response) => {
    const to = url.searchParams.get("to");
    if (to) response.writeHead(302, { location: to }).end();
    else if (url.pathname === "/loop") response.writeHead(301, { location: "/loop" }).end();
    else if (url.pathname === "/gone") response.writeHead(404).end("Not here");
    else if (url.pathname === "/stall") response.writeHead(200).write("The beginning");
    else if (url.pathname === "/packed") {
      response.writeHead(200, { "content-encoding": "gzip" }).end(gzipSync(Buffer.alloc(2 * 2 ** 20)));
    } else response.writeHead(200, { "content-type": "text/html" }).end("<p>Hello</p>");
  });
});
afterEach(() => site.close());

/** Whatever address the guard lets through, the socket goes to this test's own server and nowhere else. */
function stubbed(resolve: (hostname: string) => string[]): { network: Network } {
  return {
    network: {
      resolve: async (hostname) => resolve(hostname),
      connect(addresses, _options, done) {
        connections.push(addresses);
        const socket = connect(site.port, "127.0.0.1", () => done(null, socket));
      },
    },
  };
}
const internet = () => stubbed((hostname) => [hostname === "wiki.test" ? "10.0.0.5" : PUBLIC]);

describe("the guard", () => {
  it.each([
    ...["127.0.0.1", "0.0.0.0", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.1.1", "100.64.0.1", "224.0.0.1"],
    ...["::", "::1", "fe80::1", "fd00::1", "::ffff:10.0.0.1", "::7f00:1", "64:ff9b::a00:1", "2002:a00:1::", "none"],
  ])("counts %s as private", (address) => expect(isPublicAddress(address)).toBe(false));

  it.each([PUBLIC, "2606:2800:220:1::1", "64:ff9b::5db8:d822"])("counts %s as public", (address) =>
    expect(isPublicAddress(address)).toBe(true),
  );

  it.each(["127.0.0.1", "2130706433", "0x7f.1", "[::1]", "[::ffff:127.0.0.1]", "169.254.1.1", "wiki.test"])(
    "refuses %s without connecting",
    async (host) => {
      await expect(fetchPage(`http://${host}/`, internet())).rejects.toMatchObject({ code: "forbidden" });
      expect(connections).toEqual([]);
    },
  );

  it("refuses a name of which one address is private", async () => {
    const mixed = stubbed(() => [PUBLIC, "10.0.0.5"]);
    await expect(fetchPage("http://site.test/", mixed)).rejects.toThrow("private address");
  });

  it("refuses a redirect to a private address", async () => {
    await expect(fetchPage("http://site.test/?to=http://wiki.test/", internet())).rejects.toThrow("wiki.test is a");
    expect(connections).toEqual([[PUBLIC]]);
  });

  it("connects to the address that it checked, though the name then resolves elsewhere", async () => {
    const answers = [PUBLIC];
    const shifting = stubbed(() => [answers.shift() ?? "10.0.0.5"]);
    await fetchPage("http://site.test/", shifting);
    expect(connections).toEqual([[PUBLIC]]);
  });

  it("lets a listed host through, on the listed port only", async () => {
    const listed = { ...internet(), privateHosts: ["Wiki.test:8090"] };
    await expect(fetchPage("http://wiki.test:8090/", listed)).resolves.toMatchObject({ contentType: "text/html" });
    await expect(fetchPage("http://wiki.test/", listed)).rejects.toMatchObject({ code: "forbidden" });
  });

  it("does the same over real sockets", async () => {
    await expect(fetchPage(site.url)).rejects.toMatchObject({ code: "forbidden" });
    expect(site.requests).toEqual([]);
    expect(Buffer.from((await fetchPage(site.url, { privateHosts: [site.host] })).bytes).toString()).toBe(
      "<p>Hello</p>",
    );
  });
});

describe("fetchPage", () => {
  it("gives the address at which a redirect ends", async () => {
    expect((await fetchPage("http://site.test/?to=/moved%23part", internet())).url).toBe("http://site.test/moved");
  });

  it.each([
    ["file:///notes.txt", "Only http and https"],
    ["http://site.test/?to=file:///notes.txt", "Only http and https"],
    ["http://me:secret@site.test/", "with a password"],
    ["http://site.test/loop", "more than 5 times"],
    ["http://site.test/gone", "status 404"],
    ["http://site.test/packed", "larger than 1 MB"],
  ])("names the cause for %s", async (address, cause) => {
    const limits = { ...PAGE_LIMITS, bytes: 2 ** 20 };
    await expect(fetchPage(address, { ...internet(), limits })).rejects.toThrow(cause);
  });

  it("gives up on a page that stalls", async () => {
    const limits = { ...PAGE_LIMITS, milliseconds: 200 };
    await expect(fetchPage("http://site.test/stall", { ...internet(), limits })).rejects.toThrow("in time");
  });

  it("holds a redirect to the domain lists", async () => {
    const options = { ...internet(), permits: (url: URL) => url.hostname === "site.test" };
    await expect(fetchPage("http://site.test/?to=http://other.test/", options)).rejects.toThrow("rule out other.test");
  });

  it("passes a cancellation on as it is", async () => {
    const signal = AbortSignal.abort(new Error("Cancelled"));
    await expect(fetchPage("http://site.test/", { ...internet(), signal })).rejects.toThrow(/^Cancelled$/);
  });
});
