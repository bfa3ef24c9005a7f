import { AsyncLocalStorage } from "node:async_hooks";

// Next.js loads this module several times in one process; they all share the mark.
const shared = globalThis as { stormdeskBackground?: AsyncLocalStorage<boolean> };
shared.stormdeskBackground ??= new AsyncLocalStorage();
const mark = shared.stormdeskBackground;

/** Marks bulk work. Every model call below it gives way to those that a person waits for, here and in the queue. */
export function inBackground<Result>(work: () => Result, background = true): Result {
  return mark.run(background, work);
}

export function isBackground(): boolean {
  return mark.getStore() ?? false;
}
