import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import { WORKER_EXIT } from "#db/runs/takeover";
import { saveSettings } from "#db/settings";
import { Problem } from "#lib/domain/problem";
import { forkModule } from "#lib/processes/fork-module";
import { log } from "#lib/processes/log";

const RESTART_MS = 1000;
const GRACE_MS = 3000;
const MOST_WORKERS = 32;

type Stoppable = { stop(): Promise<unknown> };

export function workerCount(): number {
  const count = Number(process.env.STORMDESK_WORKERS?.trim() || 1);
  if (Number.isInteger(count) && count >= 1 && count <= MOST_WORKERS) return count;
  throw new Problem("invalid", `STORMDESK_WORKERS is wrong. Use a whole number from 1 to ${MOST_WORKERS}.`);
}

/** Keeps worker processes alive beside the server, so that no run or model ever holds up a request. */
export function startWorkers(count: number): Stoppable {
  const workers = Array.from({ length: count }, (_, index) => startWorker([index, count].map(String)));
  return { stop: () => Promise.all(workers.map((worker) => worker.stop())) };
}

function startWorker(args: string[]): Stoppable {
  let child: ChildProcess | undefined;
  let restart: NodeJS.Timeout | undefined;
  let stopped = false;

  function start(): void {
    child = forkModule("lib/engine/worker/worker-process.ts", [], args);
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
