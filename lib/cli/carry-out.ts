import { setTimeout as sleep } from "node:timers/promises";
import { readEvents } from "#db/runs/events";
import { claimRunById, loadRun } from "#db/runs/runs";
import type { Run } from "#lib/domain/run/run";
import { executeRun } from "#lib/engine/execute";
import { watchRun } from "#lib/engine/feed";
import { cancelRun } from "#lib/engine/queue";
import { tellProgress } from "./progress";

const POLL_MS = 250;

/**
 * Sees a run to its end, telling of its progress: in this process, or by waiting while a server's worker has it.
 * `leased` is the run if this process holds it already. Ctrl-C cancels it.
 */
export async function carryOut(runId: string, leased?: Run): Promise<Run> {
  let told = 0;
  const unwatch = watchRun(runId, 0, {
    onEvents(events) {
      events.forEach(tellProgress);
      told = events.at(-1)?.seq ?? told;
    },
    onScratch() {},
    onEnd() {},
  });
  const cancel = () => void cancelRun(runId).finally(() => process.exit(1));
  process.once("SIGINT", cancel).once("SIGTERM", cancel);
  try {
    if (leased) await executeRun(leased);
    while (["queued", "running"].includes((await loadRun(runId)).status)) {
      const run = await claimRunById(runId);
      await (run ? executeRun(run) : sleep(POLL_MS));
    }
  } finally {
    unwatch();
  }
  (await readEvents(runId, told)).forEach(tellProgress);
  return loadRun(runId);
}
