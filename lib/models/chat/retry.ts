import type { Failure } from "./failure";

// Tries in all. A busy server is worth many; one that is down or silent soon needs a person.
const TRIES: Partial<Record<Failure["kind"], number>> = {
  server: 8,
  rate: 12,
  unreachable: 5,
  silent: 2,
  filtered: 2,
  "bad-json": 4,
};
const LONGEST_BACKOFF = 32;
// Asked to wait longer than this, a run pauses and holds no worker.
const LONGEST_WAIT_MS = 5 * 60_000;

export const FIRST_BACKOFF_MS = 250;

/** How long to wait after the `count`th failure of this kind; null if it is time to stop. */
export function delayAfter(failure: Failure, count: number, firstMs: number): number | null {
  if (count >= (TRIES[failure.kind] ?? 0)) return null;
  if (failure.kind === "rate" && failure.waitMs !== null) {
    return failure.waitMs > LONGEST_WAIT_MS ? null : Math.max(failure.waitMs, firstMs);
  }
  // Rate limits are counted by the minute, so their waits have to add up to more than one.
  const first = failure.kind === "rate" ? firstMs * 2 : firstMs;
  return first * Math.min(2 ** (count - 1), LONGEST_BACKOFF) * (0.75 + Math.random() / 2);
}
