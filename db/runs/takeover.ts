import { and, desc, eq, lt } from "drizzle-orm";
import { isBusy } from "#db/busy";
import { db, transaction } from "#db/client";
import { events, runs } from "#db/schema/runs";
import { settings } from "#db/schema/settings";
import type { Run } from "#lib/domain/run/run";

/** A run that has been claimed this often in a row, and finished no step, is taken to be what ends its worker. */
const MOST_CLAIMS = 3;
const LONG_WAIT_MS = 1000;
const GRACE_MS = 5000;
/** The subject under which the server notes how its worker last ended. */
export const WORKER_EXIT = "worker-exit";

export const isAbandoned = () => and(eq(runs.status, "running"), lt(runs.leasedUntil, Date.now()));

let lockedOut = false;

/** The transaction of a claim. If the database was locked, the leases' holders were locked out too and get more time. */
export function claiming<Result>(work: () => Result): Result {
  const asked = performance.now();
  try {
    return transaction(() => {
      if (lockedOut || performance.now() - asked > LONG_WAIT_MS)
        db()
          .update(runs)
          .set({ leasedUntil: Date.now() + GRACE_MS })
          .where(isAbandoned())
          .run();
      lockedOut = false;
      return work();
    });
  } catch (error) {
    lockedOut ||= isBusy(error);
    throw error;
  }
}

/** Why an abandoned run should be paused and not claimed once more, if it should. */
export function whyNotAgain({ id }: Run): string | null {
  const latest = db()
    .select()
    .from(events)
    .where(eq(events.runId, id))
    .orderBy(desc(events.seq))
    .limit(MOST_CLAIMS)
    .all();
  const claims = latest.filter(({ event }) => event.type === "status.changed" && event.status === "running");
  if (claims.length < MOST_CLAIMS) return null;
  const exit = db().select().from(settings).where(eq(settings.subject, WORKER_EXIT)).get()?.value;
  const { cause, at } = Object(exit);
  const how = at >= (claims[0]?.at ?? 0) ? `, the last time with ${cause}` : "";
  return `The process that carried out this run died ${MOST_CLAIMS} times in a row${how}. It may have run out of memory, on this run or on one beside it; the server's log may say more. The finished steps are kept, and Resume tries again.`;
}
