import { setTimeout as sleep } from "node:timers/promises";
import { queueDueSyncs } from "#db/library/syncs";
import { queueDueGaps } from "#lib/gaps/runs";
import { log } from "#lib/processes/log";

const LOOK_MS = 30_000;

/** Queues the syncs that are due, and the open questions of a collection that has changed, until `stop` fires. */
export async function keepSchedule(stop: AbortSignal): Promise<void> {
  const settled = new Map<string, number>();
  while (!stop.aborted) {
    await queueDueSyncs().catch((err) => log.error({ err }, "Scheduled syncs could not be queued"));
    await queueDueGaps(settled).catch((err) => log.error({ err }, "Open questions could not be queued"));
    await sleep(LOOK_MS, undefined, { signal: stop }).catch(() => {});
  }
}
