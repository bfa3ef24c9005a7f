import { and, count, desc, eq, getTableColumns, inArray, notInArray, or, type SQL, sql } from "drizzle-orm";
import { db, transaction } from "#db/client";
import { runs } from "#db/schema/runs";
import { newId } from "#lib/domain/ids";
import { Problem } from "#lib/domain/problem";
import { budgetOf } from "#lib/domain/run/budget";
import type { RunEvent } from "#lib/domain/run/events";
import type { Run, RunStatus } from "#lib/domain/run/run";
import { BULK_KINDS, URGENCIES, type Urgency } from "#lib/domain/run/urgency";
import { heldBy, insertEvent } from "./events";
import { claiming, isAbandoned, whyNotAgain } from "./takeover";

/** After a crash, a run waits at most this long for another worker. */
export const LEASE_MS = 15_000;

export type NewRun = Pick<Run, "task" | "brief" | "author"> & { articleId?: string; requestKey?: string };
export type StepEvent = { step: string; event: RunEvent };

const { leasedUntil: _lease, requestKey: _key, plannedCalls: _planned, ...RUN_COLUMNS } = getTableColumns(runs);
const select = (where: SQL | undefined) => db().select(RUN_COLUMNS).from(runs).where(where);
export const runsUnder = (articleId: string) => select(eq(runs.articleId, articleId));

function setStatus(run: Run, status: RunStatus, message: string | null = null): Run {
  insertEvent(run, null, { type: "status.changed", status, message });
  return { ...run, status, message };
}

function refuseFullQueue(mostQueued: number): void {
  const queued = db().select({ runs: count() }).from(runs).where(eq(runs.status, "queued")).get()?.runs ?? 0;
  if (queued >= mostQueued)
    throw new Problem("busy", `${queued} runs are already queued. Try again when some have finished.`);
}

/** For db/ only, inside a transaction, as are `lease` and `insertFinishedRun`. */
export function insertRun({ requestKey, articleId = newId(), ...fields }: NewRun, mostQueued?: number): Run {
  if (mostQueued !== undefined) refuseFullQueue(mostQueued);
  const run: Run = {
    ...fields,
    id: newId(),
    articleId,
    status: "queued",
    message: null,
    attempt: 0,
    createdAt: Date.now(),
  };
  db()
    .insert(runs)
    .values({ ...run, requestKey, leasedUntil: 0, plannedCalls: budgetOf(run.brief).calls })
    .run();
  return setStatus(run, "queued");
}

export async function plannedCallsOf(runId: string): Promise<number> {
  return db().select({ calls: runs.plannedCalls }).from(runs).where(eq(runs.id, runId)).get()?.calls ?? 0;
}

export function lease(run: Run): Run {
  const attempt = run.attempt + 1;
  db()
    .update(runs)
    .set({ attempt, leasedUntil: Date.now() + LEASE_MS })
    .where(eq(runs.id, run.id))
    .run();
  return setStatus({ ...run, attempt }, "running");
}

/** Queues a run. A request key that was seen before gives that request's run. */
export async function createRun(run: NewRun, mostQueued?: number): Promise<Run> {
  return transaction(() => {
    const repeated = run.requestKey ? select(eq(runs.requestKey, run.requestKey)).get() : undefined;
    return repeated ?? insertRun(run, mostQueued);
  });
}

/** For a command that does the work itself: no other worker can claim the run. */
export async function createLeasedRun(run: NewRun): Promise<Run> {
  return transaction(() => lease(insertRun(run)));
}

/** Records work that needed no worker, such as an import, all or nothing. */
export async function storeFinishedRun(fields: NewRun, steps: StepEvent[]): Promise<Run> {
  return transaction(() => insertFinishedRun(fields, steps));
}

export function insertFinishedRun(fields: NewRun, steps: StepEvent[] = []): Run {
  const run = insertRun(fields);
  for (const { step, event } of steps) insertEvent(run, step, event);
  return setStatus(run, "done");
}

function claim(find: () => Run | undefined): Run | null {
  // Looking first spares an idle worker the write lock.
  if (!find()) return null;
  return claiming(() => {
    const run = find();
    const why = run?.status === "running" && whyNotAgain(run);
    if (run && why) setStatus(run, "paused", why);
    return run && !why ? lease(run) : null;
  });
}

/** Leases a run that is queued or whose worker has gone: the oldest of the most urgent, among those `wanted`. */
export async function claimRun(exceptIds: string[] = [], wanted: readonly Urgency[] = URGENCIES): Promise<Run | null> {
  const kind = sql`${runs.task} ->> 'kind'`;
  const urgency = sql`case when ${kind} = 'article' then 'article' when ${inArray(kind, BULK_KINDS)} then 'bulk' else 'person' end`;
  const isFree = and(or(eq(runs.status, "queued"), isAbandoned()), notInArray(runs.id, exceptIds));
  const next = () => {
    return select(and(isFree, inArray(urgency, [...wanted])))
      .orderBy(sql`${urgency} <> 'person'`, sql`${urgency} = 'bulk'`, runs.createdAt)
      .limit(1)
      .get();
  };
  return claim(next);
}

/** Leases one run for the caller to carry out. Null unless it is queued or its worker has gone. */
export async function claimRunById(id: string): Promise<Run | null> {
  return claim(() => select(and(eq(runs.id, id), or(eq(runs.status, "queued"), isAbandoned()))).get());
}

/** Whether this attempt still has the run. The lease is extended once a third of it has passed. */
export async function keepLease(run: Run): Promise<boolean> {
  const held = heldBy(run);
  const row = db().select({ leasedUntil: runs.leasedUntil }).from(runs).where(held).get();
  if (row && row.leasedUntil - Date.now() < (LEASE_MS * 2) / 3) {
    db()
      .update(runs)
      .set({ leasedUntil: Date.now() + LEASE_MS })
      .where(held)
      .run();
  }
  return row !== undefined;
}

/** A person's change to a run, with the decision that goes with it. False if the run is in none of the `from` states. */
export async function moveRun(id: string, from: RunStatus[], to: RunStatus, decision?: StepEvent): Promise<boolean> {
  return transaction(() => {
    const run = select(and(eq(runs.id, id), inArray(runs.status, from))).get();
    if (!run) return false;
    if (decision) insertEvent(run, decision.step, decision.event);
    setStatus(run, to);
    return true;
  });
}

export async function findRun(id: string): Promise<Run | null> {
  return select(eq(runs.id, id)).get() ?? null;
}

export async function loadRun(id: string): Promise<Run> {
  const run = await findRun(id);
  if (!run) throw new Problem("not-found", `There is no run with the id "${id}".`);
  return run;
}

/** Oldest first, so the one that wrote the article leads. */
export async function runsOfArticle(articleId: string): Promise<Run[]> {
  return runsUnder(articleId).orderBy(runs.createdAt, sql`rowid`).all();
}

/** The runs that set out to write an article and are in one of these states, newest first. */
export async function listRuns(statuses: RunStatus[], limit: number): Promise<Run[]> {
  return select(and(inArray(runs.status, statuses), sql`${runs.task} ->> 'kind' = 'article'`))
    .orderBy(desc(runs.createdAt))
    .limit(limit)
    .all();
}
