import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

export type Seen = { method: string; url: URL; headers: IncomingHttpHeaders; body: string; at: number };
export type Loopback = { url: string; host: string; port: number; requests: Seen[]; close(): Promise<void> };

/** A server on a free loopback port that remembers what it was sent. */
export async function startLoopback(answer: (request: Seen, response: ServerResponse) => void): Promise<Loopback> {
  const requests: Seen[] = [];
  const server = createServer(async (request, response) => {
    const { method = "GET", headers } = request;
    const url = new URL(request.url ?? "/", `http://${headers.host}`);
    const seen = { method, url, headers, at: performance.now(), body: await text(request) };
    requests.push(seen);
    answer(seen, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  async function close(): Promise<void> {
    server.closeAllConnections();
    await server[Symbol.asyncDispose]();
  }
  return { url: `http://127.0.0.1:${port}`, host: `127.0.0.1:${port}`, port, requests, close };
}

export function sendJson(response: ServerResponse, status: number, body: unknown, headers = {}): void {
  response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(body));
}
