import { setTimeout as sleep } from "node:timers/promises";
import { DATABASE_BUSY, isBusy } from "#db/busy";
import { claimRun } from "#db/runs/runs";
import { URGENCIES, type Urgency, urgencyOf } from "#lib/domain/run/urgency";
import { log } from "#lib/processes/log";
import { executeRun } from "../execute";

/** Runs mostly wait for models, so these bound memory. Each has its own, so that none can keep another out. */
const MOST_ACTIVE: Record<Urgency, number> = { person: 64, article: 64, bulk: 16 };
const POLL_MS = 50;
const TROUBLE_MS = 5000;

/** One of the `of` workers on a host, counted from 0. */
export type Place = { index: number; of: number };

/** Bulk work is the first worker's alone, and while it has some it leaves the rest to the others. */
export function urgenciesWanted(active: Urgency[], { index, of }: Place): Urgency[] {
  return URGENCIES.filter((urgency) => {
    if (active.filter((one) => one === urgency).length >= MOST_ACTIVE[urgency]) return false;
    return urgency === "bulk" ? index === 0 : of === 1 || !active.includes("bulk");
  });
}

/** Claims and carries out runs until `stop` fires, then hands the unfinished ones back. */
export async function work(stop: AbortSignal, place: Place = { index: 0, of: 1 }): Promise<void> {
  const active = new Map<string, { urgency: Urgency; done: Promise<void> }>();
  while (!stop.aborted) {
    let pause = POLL_MS;
    try {
      const held = Array.from(active.values(), ({ urgency }) => urgency);
      const run = await claimRun([...active.keys()], urgenciesWanted(held, place));
      if (run) {
        const done = executeRun(run, stop)
          .catch((err) => log.error({ err, runId: run.id }, "A run's ending could not be stored"))
          .finally(() => active.delete(run.id));
        active.set(run.id, { urgency: urgencyOf(run), done });
        // With others beside it, it pauses all the same, so that they share a burst.
        if (place.of === 1) pause = 0;
      }
    } catch (err) {
      if (isBusy(err)) log.warn(DATABASE_BUSY);
      else log.error({ err }, "The worker cannot claim runs");
      pause = TROUBLE_MS;
    }
    await sleep(pause, undefined, { signal: stop }).catch(() => {});
  }
  await Promise.all(Array.from(active.values(), ({ done }) => done));
}
