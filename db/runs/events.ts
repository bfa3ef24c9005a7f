import { and, eq, gt, inArray, max, sql } from "drizzle-orm";
import { insertRevision } from "#db/articles/revisions";
import { db, transaction } from "#db/client";
import { events, runs, scratch } from "#db/schema/runs";
import { Problem } from "#lib/domain/problem";
import type { RunEvent, Scratch, StoredEvent } from "#lib/domain/run/events";
import type { Run } from "#lib/domain/run/run";
import { insertResearchRows } from "./research";

/** Appends an event with the rows that derive from it. For db/ only, inside a transaction. */
export function insertEvent(run: Run, step: string | null, event: RunEvent): StoredEvent {
  const last =
    db()
      .select({ seq: max(events.seq) })
      .from(events)
      .where(eq(events.runId, run.id))
      .get()?.seq ?? 0;
  const stored = { seq: last + 1, at: Date.now(), step };
  db()
    .insert(events)
    .values({ runId: run.id, ...stored, event })
    .run();

  insertResearchRows(run.id, event);
  if (event.type === "article.published") {
    const { content, note, after } = event;
    insertRevision({ articleId: run.articleId, runId: run.id, after, content, note, author: run.author });
  }
  if (event.type === "status.changed") {
    db().update(runs).set({ status: event.status, message: event.message }).where(eq(runs.id, run.id)).run();
    db().delete(scratch).where(eq(scratch.runId, run.id)).run();
  }
  return { ...event, ...stored };
}

export const heldBy = (run: Run) => and(eq(runs.id, run.id), eq(runs.attempt, run.attempt), eq(runs.status, "running"));
export const holdsLease = (run: Run) => db().select({ id: runs.id }).from(runs).where(heldBy(run)).get() !== undefined;

/** A worker's write. It is refused once the run is cancelled or another attempt has taken it over. */
export async function appendEvent(run: Run, step: string | null, event: RunEvent): Promise<StoredEvent> {
  return transaction(() => {
    if (!holdsLease(run)) throw new Problem("conflict", "This run was cancelled or taken over by another worker.");
    return insertEvent(run, step, event);
  });
}

export async function readEvents(runId: string, afterSeq = 0): Promise<StoredEvent[]> {
  return db()
    .select()
    .from(events)
    .where(and(eq(events.runId, runId), gt(events.seq, afterSeq)))
    .orderBy(events.seq)
    .all()
    .map(({ event, seq, at, step }) => ({ ...event, seq, at, step }));
}

export async function readWarnings(runId: string): Promise<string[]> {
  const rows = db().all<{ warning: string }>(sql`
    select warnings.value as warning from ${events}, json_each(${events.event}, '$.warnings') as warnings
    where ${events.runId} = ${runId} order by ${events.seq}`);
  return [...new Set(rows.map(({ warning }) => warning))];
}

export async function saveScratch(run: Run, steps: Scratch["steps"]): Promise<void> {
  transaction(() => {
    if (!holdsLease(run)) return;
    db()
      .insert(scratch)
      .values({ runId: run.id, steps })
      .onConflictDoUpdate({ target: scratch.runId, set: { steps } })
      .run();
  });
}

export type RunProgress = { runId: string; lastSeq: number; scratch: Scratch["steps"] | null };

/** How far each run has got, in one query however many are watched. A deleted run is left out. */
export async function readProgress(runIds: string[]): Promise<RunProgress[]> {
  const lastSeq = sql<number>`(select max(${events.seq}) from ${events} where ${events.runId} = ${runs.id})`;
  return db()
    .select({ runId: runs.id, lastSeq, scratch: scratch.steps })
    .from(runs)
    .leftJoin(scratch, eq(scratch.runId, runs.id))
    .where(inArray(runs.id, runIds))
    .all();
}
