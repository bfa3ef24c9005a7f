import { setTimeout as sleep } from "node:timers/promises";
import { readEvents } from "#db/runs/events";
import { loadRun } from "#db/runs/runs";
import { progressOf } from "#lib/domain/run/progress";
import { isUnderway, type Run } from "#lib/domain/run/run";

const POLL_MS = 100;

/** Tells of a run's progress from its start, until it ends, stops for a person, or `signal` fires. */
export async function waitForRun(id: string, onProgress: (line: string) => void, signal?: AbortSignal): Promise<Run> {
  for (let told = 0; ; await sleep(POLL_MS)) {
    const run = await loadRun(id);
    for (const event of await readEvents(id, told)) {
      for (const line of progressOf(event)) onProgress(line);
      told = event.seq;
    }
    if (!isUnderway(run.status) || signal?.aborted) return run;
  }
}
