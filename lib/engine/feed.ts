import { setTimeout as sleep } from "node:timers/promises";
import { readEvents, readProgress } from "#db/runs/events";
import { Problem } from "#lib/domain/problem";
import type { Scratch, StoredEvent } from "#lib/domain/run/events";

export const MOST_VIEWERS = 1000;
const POLL_MS = 50;

export type Viewer = {
  onEvents(events: StoredEvent[]): void;
  onScratch(scratch: Scratch): void;
  /** The run was deleted, or can no longer be read. */
  onEnd(): void;
};
type Watch = { viewer: Viewer; runId: string; seq: number; scratch: string };

// The worker is another process, so news comes through SQLite. One poll serves every viewer in this one.
const watches = new Set<Watch>();
let polling = false;

async function poll(): Promise<void> {
  const byRun = Map.groupBy(watches, (watch) => watch.runId);
  for (const { runId, lastSeq, scratch } of await readProgress([...byRun.keys()])) {
    const group = byRun.get(runId) ?? [];
    byRun.delete(runId);
    const oldest = Math.min(...group.map((watch) => watch.seq));
    const events = oldest < lastSeq ? await readEvents(runId, oldest) : [];
    const text = JSON.stringify(scratch ?? {});
    for (const watch of group) {
      const unseen = events.filter((event) => event.seq > watch.seq);
      watch.seq = unseen.at(-1)?.seq ?? watch.seq;
      if (unseen.length && watches.has(watch)) watch.viewer.onEvents(unseen);
      if (text !== watch.scratch && watches.has(watch))
        watch.viewer.onScratch({ type: "scratch", steps: scratch ?? {} });
      watch.scratch = text;
    }
  }
  for (const gone of byRun.values()) for (const watch of gone) watch.viewer.onEnd();
}

async function pollWhileWatched(): Promise<void> {
  polling = true;
  while (watches.size) {
    // A browser whose stream ends reconnects from its last event, so nothing is lost.
    await poll().catch(() => {
      for (const watch of watches) watch.viewer.onEnd();
    });
    await sleep(POLL_MS);
  }
  polling = false;
}

/** Hands a viewer each event after `afterSeq` once, in order, until the returned function is called. */
export function watchRun(runId: string, afterSeq: number, viewer: Viewer): () => void {
  if (watches.size >= MOST_VIEWERS)
    throw new Problem("busy", `${MOST_VIEWERS} event streams are already open. Try again shortly.`);
  const watch = { viewer, runId, seq: afterSeq, scratch: "{}" };
  watches.add(watch);
  if (!polling) void pollWhileWatched();
  return () => void watches.delete(watch);
}
