import { once } from "node:events";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { LOCAL_MEMBER } from "#lib/domain/accounts/access";
import { seeThrough } from "#lib/engine/execute";
import { log } from "#lib/processes/log";
import { mcpServer } from "./server";

/** Serves until the client leaves. Unfinished runs then go back to the queue, for a server or a later `get_run`. */
export async function serveMcpOnStdio(): Promise<void> {
  const leaving = new AbortController();
  const carried = new Map<string, Promise<unknown>>();
  function carry(runId: string): void {
    if (carried.has(runId)) return;
    const done = seeThrough(runId, leaving.signal).catch((err) => log.error({ err, runId }, "A run was left"));
    carried.set(
      runId,
      done.finally(() => carried.delete(runId)),
    );
  }

  const member = { ...LOCAL_MEMBER, name: "Assistant" };
  const server = serveStdio(() => mcpServer({ member, site: null, local: true, carry }), {
    onerror: (err) => log.warn({ err }, "An MCP message could not be handled"),
  });
  await Promise.race([once(process.stdin, "end"), once(process, "SIGTERM"), once(process, "SIGINT")]);
  leaving.abort();
  await Promise.all([server.close(), ...carried.values()]);
}
