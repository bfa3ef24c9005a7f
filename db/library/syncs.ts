import { and, desc, eq, inArray, sql } from "drizzle-orm";
import { db, transaction } from "#db/client";
import { insertRun, lease, moveRun } from "#db/runs/runs";
import { events, runs, scratch } from "#db/schema/runs";
import { sources } from "#db/schema/sources";
import { changedAnything, isUnderway, SCHEDULES, type Sync } from "#lib/domain/library/source";
import { Problem } from "#lib/domain/problem";
import { briefSchema } from "#lib/domain/run/brief";
import type { Run } from "#lib/domain/run/run";

export const SYNC_STEP = "sync";
const KEPT_SYNCS = 10;

type Request = { author: string; replace?: boolean };

function selectSyncs(sourceId: string): (Sync & { leasedUntil: number })[] {
  const { id, status, message, createdAt, leasedUntil } = runs;
  return db()
    .select({ runId: id, status, message, at: createdAt, leasedUntil, event: events.event, steps: scratch.steps })
    .from(runs)
    .leftJoin(events, and(eq(events.runId, id), eq(events.step, SYNC_STEP)))
    .leftJoin(scratch, eq(scratch.runId, id))
    .where(eq(runs.articleId, sourceId))
    .orderBy(desc(sql`${runs}.rowid`))
    .all()
    .map(({ event, steps, status, message, ...run }) => ({
      ...run,
      // A sync is never resumed: the next one goes on from the files that this one stored.
      status: status === "paused" || status === "waiting" || status === "no-evidence" ? "failed" : status,
      message: steps?.[SYNC_STEP]?.note ?? message,
      report: event?.type === "source.synced" ? event.report : null,
    }));
}

/** The latest first. */
export async function syncsOf(sourceId: string): Promise<Sync[]> {
  return selectSyncs(sourceId).map(({ leasedUntil: _leasedUntil, ...sync }) => sync);
}

/** Of the earlier syncs, only the latest few that changed something are kept. */
function insertSync(sourceId: string, { author, replace = false }: Request): Run {
  if (!db().select().from(sources).where(eq(sources.id, sourceId)).get())
    throw new Problem("not-found", "This source is not connected.");
  const earlier = selectSyncs(sourceId);
  const kept = earlier.filter(({ report }) => report && changedAnything(report)).slice(0, KEPT_SYNCS);
  const dropped = earlier.filter((sync) => !kept.includes(sync)).map(({ runId }) => runId);
  db().delete(runs).where(inArray(runs.id, dropped)).run();
  const brief = briefSchema.parse({ topic: "Sync" });
  return insertRun({ task: { kind: "sync", replace }, articleId: sourceId, author, brief });
}

/** Leaves it for the worker, and gives its run's id. Asking twice syncs once. */
export async function queueSync(sourceId: string, request: Request): Promise<string> {
  return transaction(() => selectSyncs(sourceId).find(isUnderway)?.runId ?? insertSync(sourceId, request).id);
}

/** For a command that does the work itself. Null while another process is syncing this source. */
export async function claimSync(sourceId: string, request: Request): Promise<Run | null> {
  return transaction(() => {
    const [latest] = selectSyncs(sourceId);
    if (latest?.status === "running" && latest.leasedUntil > Date.now()) return null;
    return lease(insertSync(sourceId, request));
  });
}

export async function cancelSync(sourceId: string): Promise<void> {
  const underway = selectSyncs(sourceId).find(isUnderway);
  if (underway) await moveRun(underway.runId, ["queued", "running"], "cancelled");
}

/** Queues each source whose interval has passed since its last sync started, however that ended. */
export async function queueDueSyncs(now = Date.now()): Promise<void> {
  for (const { id, every } of db().select().from(sources).all()) {
    const minutes = SCHEDULES[every];
    if (minutes && (selectSyncs(id)[0]?.at ?? 0) + minutes * 60_000 <= now) await queueSync(id, { author: "Schedule" });
  }
}
