import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import { WORKER_EXIT } from "#db/runs/takeover";
import { saveSettings } from "#db/settings";
import { forkModule } from "#lib/processes/fork-module";
import { log } from "#lib/processes/log";

const RESTART_MS = 1000;
const GRACE_MS = 3000;

/** Keeps a worker process alive beside the server, so that no run or model ever holds up a request. */
export function startWorkerProcess(): { stop(): Promise<void> } {
  let child: ChildProcess | undefined;
  let restart: NodeJS.Timeout | undefined;
  let stopped = false;

  function start(): void {
    child = forkModule("lib/engine/worker-process.ts");
    child.once("exit", (code, signal) => {
      child = undefined;
      if (stopped) return;
      restart = setTimeout(start, RESTART_MS);
      const cause = signal ? `the signal ${signal}` : `exit status ${code}`;
      log.error(`The worker ended with ${cause}, and is started again`);
      saveSettings(WORKER_EXIT, { cause, at: Date.now() }).catch(() => {});
    });
  }
  start();

  return {
    async stop() {
      stopped = true;
      clearTimeout(restart);
      const stopping = child;
      if (!stopping) return;
      const deadline = setTimeout(() => stopping.kill("SIGKILL"), GRACE_MS);
      stopping.kill("SIGTERM");
      await once(stopping, "exit");
      clearTimeout(deadline);
    },
  };
}
