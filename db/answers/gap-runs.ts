import { and, desc, eq, max, sql } from "drizzle-orm";
import { db } from "#db/client";
import { runsUnder } from "#db/runs/runs";
import { documents } from "#db/schema/library";
import { events } from "#db/schema/runs";
import type { Run } from "#lib/domain/run/run";

/** What a collection's gaps runs have in place of an article's id. */
export const gapRunsId = (collectionId: string): string => `gaps-${collectionId}`;

/** The latest first. */
export async function gapRuns(collectionId: string): Promise<Run[]> {
  return runsUnder(gapRunsId(collectionId)).orderBy(desc(sql`rowid`)).limit(20).all();
}

export async function countChecked(runId: string): Promise<number> {
  return db().$count(events, and(eq(events.runId, runId), sql`${events.step} is not null`));
}

/** When the collection last gained a document or a version. */
export async function lastAddition(collectionId: string): Promise<number> {
  const current = and(eq(documents.collectionId, collectionId), eq(documents.current, true));
  return (
    db()
      .select({ at: max(documents.addedAt) })
      .from(documents)
      .where(current)
      .get()?.at ?? 0
  );
}
