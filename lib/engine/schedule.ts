import { setTimeout as sleep } from "node:timers/promises";
import { queueDueSyncs } from "#db/library/syncs";
import { log } from "#lib/processes/log";

const LOOK_MS = 30_000;

/** Queues the syncs that are due, until `stop` fires. */
export async function keepSchedule(stop: AbortSignal): Promise<void> {
  while (!stop.aborted) {
    await queueDueSyncs().catch((err) => log.error({ err }, "Scheduled syncs could not be queued"));
    await sleep(LOOK_MS, undefined, { signal: stop }).catch(() => {});
  }
}
