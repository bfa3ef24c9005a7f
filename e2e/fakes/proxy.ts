import { once } from "node:events";
import { createServer, request } from "node:http";
import { type AddressInfo, connect } from "node:net";
import type { Duplex } from "node:stream";

export type FakeProxy = { url: string; asked: string[]; close(): Promise<void> };

/**
 * A company's proxy. It knows only the hosts in `ports`, each of which is a loopback port, and connects nowhere else.
 * `asked` has the host and port of every tunnel and forwarded request.
 */
export async function startFakeProxy(ports: Record<string, number>): Promise<FakeProxy> {
  const asked: string[] = [];
  const sockets: Duplex[] = [];
  function portFor(authority: string): number | undefined {
    asked.push(authority);
    return ports[authority.replace(/:\d+$/, "")];
  }
  const server = createServer((incoming, response) => {
    const { host, pathname, search } = new URL(incoming.url ?? "");
    const port = portFor(host);
    if (!port) return void response.writeHead(502).end();
    const { method, headers } = incoming;
    const onward = request({ host: "127.0.0.1", port, path: pathname + search, method, headers }, (reply) =>
      reply.pipe(response.writeHead(reply.statusCode ?? 502, reply.headers)),
    );
    incoming.pipe(onward.on("error", () => response.destroy()));
  });
  server.on("connect", ({ url = "" }, client) => {
    sockets.push(client.on("error", () => {}));
    const port = portFor(url);
    if (!port) return void client.end("HTTP/1.1 403 Forbidden\r\n\r\n");
    const onward = connect(port, "127.0.0.1", () => {
      client.write("HTTP/1.1 200 OK\r\n\r\n");
      client.pipe(onward).pipe(client);
    });
    sockets.push(onward.on("error", () => client.destroy()));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  async function close(): Promise<void> {
    for (const socket of sockets) socket.destroy();
    server.closeAllConnections();
    await server[Symbol.asyncDispose]();
  }
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, asked, close };
}
