import { isProblem } from "#lib/domain/problem";
import type { Step } from "./writers/writer";

/** Like `Promise.all`, but a failure waits for the other branches, so that what they paid for is kept. */
export async function together<const Branches extends readonly unknown[]>(
  branches: Branches,
): Promise<{ -readonly [Index in keyof Branches]: Awaited<Branches[Index]> }> {
  await Promise.allSettled(branches);
  return Promise.all(branches);
}

/** For work that an article can do without: an unusable reply is shown, and the run goes on with `fallback`. */
export async function orSkip<Result, Fallback>(
  step: Step,
  what: string,
  fallback: Fallback,
  work: Promise<Result>,
): Promise<Result | Fallback> {
  try {
    return await work;
  } catch (error) {
    if (!isProblem(error, "bad-reply")) throw error;
    step.warn(`${what} was skipped. ${error.message}`);
    return fallback;
  }
}

export const neverSkip: typeof orSkip = (_step, _what, _fallback, work) => work;
