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

/** The same for a generator, whose steps would otherwise run under the mark of whoever reads it. */
export async function* eachInBackground<Item>(items: AsyncGenerator<Item>): AsyncGenerator<Item> {
  try {
    for (;;) {
      const { done, value } = await inBackground(() => items.next());
      if (done) return;
      yield value;
    }
  } finally {
    await items.return(undefined);
  }
}
