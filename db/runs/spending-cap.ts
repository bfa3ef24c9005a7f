import { and, eq, sql } from "drizzle-orm";
import { db } from "#db/client";
import { runs } from "#db/schema/runs";

/** The one part of a brief that may change, and only while its run is paused. False if it is not. */
export async function changeSpendingCap(runId: string, cap: number | null): Promise<boolean> {
  const brief = sql`json_set(${runs.brief}, '$.spendingCap', ${cap})`;
  const paused = and(eq(runs.id, runId), eq(runs.status, "paused"));
  return db().update(runs).set({ brief }).where(paused).run().changes > 0;
}
