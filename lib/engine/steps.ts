import { appendEvent, readEvents, saveScratch } from "#db/runs/events";
import { Problem } from "#lib/domain/problem";
import { type EventOf, type RunEvent, type Scratch, stepKeys } from "#lib/domain/run/events";
import type { Run, RunStatus } from "#lib/domain/run/run";
import type { RunContext } from "#lib/storm/context";
import type { Step } from "#lib/storm/writers/writer";

const SCRATCH_MS = 200;

/** Thrown through the workflow when it reaches a decision that a person has not made yet. */
export class Waiting extends Error {}

export type Steps = Pick<RunContext, "step" | "finished" | "approval">;

/** A leased run in a worker's hands. */
export type Job = { run: Run; signal: AbortSignal; steps: Steps };
export type Ending = { status: RunStatus; message: string | null };

/** A finished step is one event, and that event is its checkpoint. */
export async function stepsOf(run: Run, signal: AbortSignal): Promise<Steps> {
  const finished = new Map<string, RunEvent>();
  for (const event of await readEvents(run.id)) if (event.step) finished.set(event.step, event);
  if (finished.values().some(({ type }) => type === "event.unreadable"))
    throw new Problem("conflict", "This release cannot read one of the run's finished steps. Start a new run.");

  const scratch: Scratch["steps"] = {};
  let flushing = false;
  function flushSoon(): void {
    if (flushing) return;
    flushing = true;
    setTimeout(() => {
      flushing = false;
      // Partial text is only a preview. If it cannot be written, the step's own event will say why.
      if (!signal.aborted) saveScratch(run, scratch).catch(() => {});
    }, SCRATCH_MS).unref();
  }
  function show(key: string, change: Partial<Scratch["steps"][string]>): void {
    scratch[key] = { text: "", note: null, ...scratch[key], ...change };
    flushSoon();
  }

  return {
    finished: () => [...finished.values()],

    async step<Event extends RunEvent>(key: string, work: (step: Step) => Promise<Event>): Promise<Event> {
      const kept = finished.get(key);
      if (kept) return kept as Event;
      signal.throwIfAborted();

      const warnings: string[] = [];
      try {
        const result = await work({
          key,
          signal,
          showText: (text) => show(key, { text }),
          showNote: (note) => show(key, { note }),
          warn: (message) => void warnings.push(message),
        });
        const event = warnings.length ? { ...result, warnings } : result;
        await appendEvent(run, key, event);
        finished.set(key, event);
        return event;
      } finally {
        if (key in scratch) flushSoon();
        delete scratch[key];
      }
    },

    async approval<Stop extends "personas" | "outline">(stop: Stop, returns = 0) {
      const decision = finished.get(stepKeys.approval(stop, returns));
      const returned = [...finished.values()].findLast((event) => event.type === "outline.returned");
      if (!decision) throw new Waiting(returned?.reason ?? `Waiting for a person to approve the ${stop}.`);
      return decision as EventOf<`${Stop}.approved`>;
    },
  };
}
