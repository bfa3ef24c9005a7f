import { setTimeout as sleep } from "node:timers/promises";
import PQueue from "p-queue";
import type { ChatStep } from "#lib/domain/models/chat";

/** What all the runs of this process share about one server. */
export type Gate = {
  queue: PQueue;
  /** After a 429, nobody calls before this time. */
  closedUntil: number;
  /** When it last sent anything to anyone. */
  heardAt: number;
};

const gates = new Map<string, Gate>();

export function gateOf(baseUrl: string): Gate {
  const gate = gates.get(baseUrl) ?? { queue: new PQueue(), closedUntil: 0, heardAt: 0 };
  gates.set(baseUrl, gate);
  return gate;
}

let sharers = 1;

/** For one of several workers, which divide each server's limit between them. */
export function shareGates(workers: number): void {
  sharers = workers;
}

export function limitGate(baseUrl: string, concurrency: number): void {
  gateOf(baseUrl).queue.concurrency = Math.max(1, Math.floor(concurrency / sharers));
}

export async function wait(step: ChatStep, milliseconds: number, why: string): Promise<void> {
  step.showNote(`${why} Trying again in ${Math.ceil(milliseconds / 1000)} s.`);
  await sleep(milliseconds, undefined, { signal: step.signal });
  step.showNote(null);
}

/** Runs `work` when the server has a free place. No timeout runs while it waits for one. */
export function throughGate<Result>(gate: Gate, step: ChatStep, work: () => Promise<Result>): Promise<Result> {
  step.signal.throwIfAborted();
  const queued = gate.queue.pending >= gate.queue.concurrency;
  if (queued) step.showNote("Waiting for the model server to finish other calls.");

  // Cancelling takes a call out of the queue at once, but one that has begun gets to close its ledger row.
  const waiting = new AbortController();
  const leave = () => waiting.abort(step.signal.reason);
  step.signal.addEventListener("abort", leave);
  const enter = async () => {
    step.signal.removeEventListener("abort", leave);
    if (queued) step.showNote(null);
    while (gate.closedUntil > Date.now()) {
      await wait(step, gate.closedUntil - Date.now(), "The model server is limiting requests.");
    }
    return work();
  };
  return gate.queue.add(enter, { signal: waiting.signal });
}
