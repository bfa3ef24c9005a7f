import { and, eq, getTableColumns, inArray, sql } from "drizzle-orm";
import { db, transaction } from "#db/client";
import { calls } from "#db/schema/calls";
import { type Call, type CallKind, type CallSummary, JOBS, sumUsage, type Usage } from "#lib/domain/models/call";

type NewCall = Pick<
  Call,
  "runId" | "step" | "job" | "model" | "server" | "instructions" | "input" | "schema" | "inputTokens" | "cost"
>;
export type CallEnd = Pick<
  Call,
  | "status"
  | "reply"
  | "cutOff"
  | "error"
  | "inputTokens"
  | "outputTokens"
  | "cacheReadTokens"
  | "estimated"
  | "cost"
  | "milliseconds"
>;

const {
  instructions: _instructions,
  input: _input,
  schema: _schema,
  reply: _reply,
  cacheReadTokens: _cacheReadTokens,
  ...summary
} = getTableColumns(calls);

const ofStep = (runId: string, step: string) => and(eq(calls.runId, runId), eq(calls.step, step));

function spentBy(runId: string): number {
  const total = sql<number>`total(${calls.cost})`;
  return db().select({ total }).from(calls).where(eq(calls.runId, runId)).get()?.total ?? 0;
}

function kindOf({ runId, step, job }: NewCall, reAsk: boolean): CallKind {
  const first = reAsk ? "re-ask" : JOBS[job].stage === "Judge" ? "judge" : "planned";
  const earlier = db().select({ kind: calls.kind }).from(calls).where(ofStep(runId, step)).all();
  return earlier.some(({ kind }) => kind === first) ? "retry" : first;
}

/** Writes a call's row before it is sent. Null, and no row, if the most that it can cost would pass `cap`. */
export async function openCall(call: NewCall, options: { reAsk: boolean; cap: number | null }): Promise<number | null> {
  return transaction(() => {
    if (options.cap !== null && spentBy(call.runId) + (call.cost ?? 0) > options.cap) return null;
    const blank = { status: "sent", reply: "", cutOff: false, outputTokens: 0, estimated: true } as const;
    const row = { ...call, ...blank, kind: kindOf(call, options.reAsk), startedAt: Date.now() };
    return Number(db().insert(calls).values(row).run().lastInsertRowid);
  });
}

export async function closeCall(id: number, end: CallEnd): Promise<void> {
  db().update(calls).set(end).where(eq(calls.id, id)).run();
}

export async function noteFault(id: number, error: string): Promise<void> {
  db().update(calls).set({ error }).where(eq(calls.id, id)).run();
}

/** Closes what a dead process left open. The server may have billed it, so it keeps the most that it could cost. */
export async function closeAbandonedCalls(runId: string): Promise<void> {
  db()
    .update(calls)
    .set({ status: "failed", error: "Stormdesk stopped before the reply arrived." })
    .where(and(eq(calls.runId, runId), eq(calls.status, "sent")))
    .run();
}

export async function findReply(
  call: Pick<Call, "runId" | "step" | "instructions" | "input">,
): Promise<Pick<Call, "id" | "reply" | "cutOff"> | undefined> {
  const samePrompt = and(eq(calls.instructions, call.instructions), eq(calls.input, call.input));
  return db()
    .select({ id: calls.id, reply: calls.reply, cutOff: calls.cutOff })
    .from(calls)
    .where(and(ofStep(call.runId, call.step), eq(calls.status, "done"), samePrompt))
    .get();
}

export async function discardReplies(runId: string, step: string): Promise<void> {
  db()
    .update(calls)
    .set({ status: "unusable" })
    .where(and(ofStep(runId, step), eq(calls.status, "done")))
    .run();
}

/** Oldest first. */
export async function listCalls(runIds: string[]): Promise<CallSummary[]> {
  return db().select(summary).from(calls).where(inArray(calls.runId, runIds)).orderBy(calls.id).all();
}

export async function loadCall(runId: string, id: number): Promise<Call | undefined> {
  return db()
    .select()
    .from(calls)
    .where(and(eq(calls.runId, runId), eq(calls.id, id)))
    .get();
}

export async function usageOf(runIds: string[]): Promise<Usage> {
  return sumUsage(await listCalls(runIds));
}
