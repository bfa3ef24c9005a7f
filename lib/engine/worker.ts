import { setTimeout as sleep } from "node:timers/promises";
import { DATABASE_BUSY, isBusy } from "#db/busy";
import { claimRun } from "#db/runs/runs";
import { log } from "#lib/processes/log";
import { executeRun } from "./execute";

/** Runs mostly wait for models, whose servers have limits of their own. This one bounds memory. */
const MOST_ACTIVE_RUNS = 64;
const POLL_MS = 50;
const TROUBLE_MS = 5000;

/** Claims and carries out runs until `stop` fires, then hands the unfinished ones back. */
export async function work(stop: AbortSignal): Promise<void> {
  const active = new Map<string, Promise<void>>();
  while (!stop.aborted) {
    let pause = POLL_MS;
    try {
      const run = active.size < MOST_ACTIVE_RUNS ? await claimRun([...active.keys()]) : null;
      if (run) {
        const done = executeRun(run, stop).catch((err) =>
          log.error({ err, runId: run.id }, "A run's ending could not be stored"),
        );
        active.set(
          run.id,
          done.finally(() => active.delete(run.id)),
        );
        pause = 0;
      }
    } catch (err) {
      if (isBusy(err)) log.warn(DATABASE_BUSY);
      else log.error({ err }, "The worker cannot claim runs");
      pause = TROUBLE_MS;
    }
    await sleep(pause, undefined, { signal: stop }).catch(() => {});
  }
  await Promise.all(active.values());
}
