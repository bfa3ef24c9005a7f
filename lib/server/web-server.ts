import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { Problem } from "#lib/domain/problem";
import { log } from "#lib/processes/log";
import { limitBody } from "./body-limit";
import { failureOf } from "./failure";
import { refusalOf } from "./request-guard";
import { securityHeaders } from "./security-headers";
import type { Site } from "./site";

export type Handler = (request: IncomingMessage, response: ServerResponse) => Promise<void>;
export type WebServer = { url: string; stop(): Promise<void> };
type Options = { host: string; port: number; site: Site; development?: boolean; handle: Handler };

/** How long an ordinary request may take to finish once the server is stopping. */
const GRACE_MS = 2000;
/** Longer than a proxy's usual 60 s, so that the proxy never reuses a connection that is being closed. */
const KEEP_ALIVE_MS = 75_000;

function refuse(response: ServerResponse, cause: unknown): void {
  const { status, ...error } = failureOf(cause);
  if (response.headersSent) response.destroy();
  else response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify({ error }));
}

function logRequest({ method }: IncomingMessage, url: string, { statusCode }: ServerResponse, started: number): void {
  // Queries hold what people search for, and these two kinds of path hold a secret.
  const path = url.replace(/\?.*/s, "").replace(/^\/(s|join)\/[^/]+/, "/$1/…");
  const level = statusCode >= 500 ? "error" : statusCode >= 400 || method !== "GET" ? "info" : "debug";
  log[level]({ method, path, status: statusCode, ms: Math.round(performance.now() - started) }, "request");
}

/** Replaces whatever the client claimed in the headers that the app trusts. */
function annotate(request: IncomingMessage, { publicUrl }: Site): void {
  const { headers } = request;
  const url = URL.parse(request.url ?? "/", "http://localhost");
  url?.searchParams.delete("_rsc");
  headers["x-stormdesk-path"] = url ? url.pathname + url.search : "/";
  // Next.js compares an action's Origin, which has passed our guard, with this. A proxy may have rewritten Host.
  headers["x-forwarded-host"] = URL.parse(headers.origin ?? "")?.host ?? headers.host;
  // The last entry is the one that the proxy added itself.
  const forwardedFor =
    publicUrl &&
    String(headers["x-forwarded-for"] ?? "")
      .split(",")
      .at(-1)
      ?.trim();
  headers["x-stormdesk-client"] = forwardedFor || request.socket.remoteAddress;
}

function listenProblem(error: NodeJS.ErrnoException, { host, port }: Options): Problem {
  const advice =
    error.code === "EADDRINUSE"
      ? `Port ${port} is in use. Stop what is using it, or choose another with --port.`
      : `Cannot listen on ${host}, port ${port} (${error.code}). Check --host and --port.`;
  return new Problem("unavailable", advice, { cause: error });
}

/** Everything that holds for every request, around a handler that knows the pages. */
export async function startWebServer(options: Options): Promise<WebServer> {
  const open = new Set<ServerResponse>();

  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS }, (request, response) => {
    const [url, started] = [request.url ?? "/", performance.now()];
    open.add(response);
    // The handler may still write to a response that was ended here.
    response.on("error", (err) => log.debug({ err }, "late write"));
    response.on("close", () => {
      open.delete(response);
      logRequest(request, url, response, started);
      if (!server.listening) server.closeIdleConnections();
    });

    const headers = securityHeaders(options.development ?? false);
    response.setHeaders(new Map(Object.entries(headers)));
    request.headers["content-security-policy"] = headers["content-security-policy"];

    const refusal = refusalOf(request, options.site);
    if (refusal) return refuse(response, refusal);
    limitBody(request, (problem) => refuse(response, problem));
    if (response.writableEnded) return;
    annotate(request, options.site);
    options.handle(request, response).catch((error) => refuse(response, error));
  });

  await once(server.listen(options.port, options.host), "listening").catch((error) => {
    throw listenProblem(error, options);
  });

  const { address, family, port } = server.address() as AddressInfo;
  const reachable = { "0.0.0.0": "127.0.0.1", "::": "::1" }[address] ?? address;

  return {
    url: `http://${family === "IPv6" ? `[${reachable}]` : reachable}:${port}`,
    async stop() {
      const closed = once(server.close(), "close");
      // An event stream never finishes by itself; its reader reconnects with Last-Event-ID.
      for (const response of open) {
        if (String(response.getHeader("content-type")).startsWith("text/event-stream")) response.end();
      }
      const deadline = setTimeout(() => server.closeAllConnections(), GRACE_MS);
      await closed;
      clearTimeout(deadline);
    },
  };
}
