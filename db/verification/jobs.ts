import { and, count, desc, eq, getTableColumns, ne, type SQL, sql } from "drizzle-orm";
import { db, transaction } from "#db/client";
import { insertRun } from "#db/runs/runs";
import { events, runs, scratch } from "#db/schema/runs";
import { jobPages } from "#db/schema/verification";
import { Problem } from "#lib/domain/problem";
import { BRIEF_LIMITS, briefSchema } from "#lib/domain/run/brief";
import type { Verification } from "#lib/domain/verification/job";
import type { PageRequest } from "#lib/domain/verification/verified-page";
import type { PageText } from "./pages";

/** Without `bytes` it is a library document, or a page that was verified before. */
export type JobPage = PageRequest & { bytes?: Uint8Array; citations?: Uint8Array };
type Request = { title: string; author: string; requestKey?: string };

const isJob = sql`${runs.task} ->> 'kind' = 'verify'`;

/** Leaves it for the worker, and gives its id. A request key that was seen before gives that request's job. */
export async function queueJob(pages: JobPage[], { title, ...request }: Request, mostQueued: number): Promise<string> {
  const topic = Array.from(title)
    .slice(0, BRIEF_LIMITS.topic / 2)
    .join("");
  return transaction(() => {
    const [repeated] = request.requestKey ? selectJobs(eq(runs.requestKey, request.requestKey), 1) : [];
    if (repeated) return repeated.id;
    const { id } = insertRun({ ...request, task: { kind: "verify" }, brief: briefSchema.parse({ topic }) }, mostQueued);
    for (const [position, { bytes, citations, ...page }] of pages.entries())
      db()
        .insert(jobPages)
        .values({
          ...page,
          runId: id,
          position,
          bytes: bytes && Buffer.from(bytes),
          citations: citations && Buffer.from(citations),
        })
        .run();
    return id;
  });
}

function selectJobs(where: SQL, limit: number): Verification[] {
  const { id, author, createdAt, status, message, brief } = runs;
  const total = db().select({ total: count() }).from(jobPages).where(eq(jobPages.runId, id));
  const finished = db()
    .select({ total: count(events.step) })
    .from(events)
    .where(eq(events.runId, id));
  return db()
    .select({
      ...{ id, author, createdAt, status, message, brief },
      steps: scratch.steps,
      total: sql<number>`${total}`,
      finished: sql<number>`${finished}`,
    })
    .from(runs)
    .leftJoin(scratch, eq(scratch.runId, id))
    .where(and(isJob, where))
    .orderBy(desc(createdAt))
    .limit(limit)
    .all()
    .map(({ brief, steps, message, ...job }) => ({
      ...job,
      title: brief.topic,
      message: Object.values(steps ?? {})[0]?.note ?? message,
    }));
}

export async function findJob(id: string): Promise<Verification | null> {
  return selectJobs(eq(runs.id, id), 1)[0] ?? null;
}

export async function loadJob(id: string): Promise<Verification> {
  const job = await findJob(id);
  if (!job) throw new Problem("not-found", `There is no verification with the id "${id}".`);
  return job;
}

/** Those at work, and those that can be resumed, newest first. */
export async function unfinishedJobs(limit: number): Promise<Verification[]> {
  return selectJobs(ne(runs.status, "done"), limit);
}

export async function pagesOfJob(runId: string): Promise<(PageRequest & { position: number })[]> {
  const { runId: _run, bytes: _bytes, citations: _citations, ...columns } = getTableColumns(jobPages);
  return db().select(columns).from(jobPages).where(eq(jobPages.runId, runId)).orderBy(jobPages.position).all();
}

export async function filesOfJob(runId: string, position: number): Promise<Pick<PageText, "bytes" | "citations">> {
  const wanted = and(eq(jobPages.runId, runId), eq(jobPages.position, position));
  const { bytes, citations } = jobPages;
  return db().select({ bytes, citations }).from(jobPages).where(wanted).get() ?? { bytes: null, citations: null };
}

export async function dropFilesOfJob(runId: string): Promise<void> {
  db().update(jobPages).set({ bytes: null, citations: null }).where(eq(jobPages.runId, runId)).run();
}

/** The pages that it has verified stay. */
export async function deleteJob(id: string): Promise<void> {
  db()
    .delete(runs)
    .where(and(eq(runs.id, id), isJob))
    .run();
}
