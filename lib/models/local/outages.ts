// Next.js loads this module several times in one process; they all share the count.
const shared = globalThis as { stormdeskOutages?: number };

/** Says that some work went on without a model that it wanted. */
export function noteOutage(): void {
  shared.stormdeskOutages = outagesSoFar() + 1;
}

/** A result is fit to keep only if this did not change while it was made. */
export function outagesSoFar(): number {
  return shared.stormdeskOutages ?? 0;
}
