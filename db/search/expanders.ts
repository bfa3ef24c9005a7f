import { eq } from "drizzle-orm";
import { db, transaction } from "#db/client";
import { holdsLease } from "#db/runs/events";
import { insertRun, lease, moveRun, runsUnder } from "#db/runs/runs";
import { runs } from "#db/schema/runs";
import { expanders, searchEntries } from "#db/schema/search";
import { Problem } from "#lib/domain/problem";
import { briefSchema } from "#lib/domain/run/brief";
import type { Run, Task } from "#lib/domain/run/run";
import { isTraining, type Loss, TRAINING_STOPPED } from "#lib/domain/search/expander";

export type Expander = typeof expanders.$inferSelect;

const ofCollection = (collectionId: string) => eq(expanders.collectionId, collectionId);
const dropRuns = (collectionId: string) => db().delete(runs).where(eq(runs.articleId, collectionId)).run();

/** The state is that of the training's run, until the training has stored its outcome. */
export async function loadExpander(collectionId: string): Promise<Expander | null> {
  const expander = db().select().from(expanders).where(ofCollection(collectionId)).get() ?? null;
  const run = runsUnder(collectionId).get();
  if (!expander || !run || !isTraining(expander.status)) return expander;
  if (run.status === "queued" || run.status === "running") return { ...expander, status: run.status };
  const report = { ...expander.report, message: run.message ?? TRAINING_STOPPED };
  return { ...expander, report, status: run.status === "cancelled" ? "cancelled" : "failed" };
}

/** Queues a run in place of the collection's last one. Null while a worker holds that one. */
function insertTraining(collectionId: string, task: Task & { kind: "train" }): Run | null {
  if (!db().select().from(searchEntries).where(eq(searchEntries.collectionId, collectionId)).limit(1).get()) {
    throw new Problem("invalid", "This collection is empty. Add documents before training its expander.");
  }
  const last = db().select().from(runs).where(eq(runs.articleId, collectionId)).get();
  if (last?.status === "running" && last.leasedUntil > Date.now()) return null;
  dropRuns(collectionId);
  const message = task.background ? "Waiting to start" : "Starting";
  const report = { message, progress: 0, baseline: null, curve: [] };
  db()
    .insert(expanders)
    .values({ collectionId, status: "queued", report })
    .onConflictDoUpdate({ target: expanders.collectionId, set: { status: "queued", report } })
    .run();
  return insertRun({ task, articleId: collectionId, author: "", brief: briefSchema.parse({ topic: "Training" }) });
}

/** Leaves it for the worker. Asking twice trains once. */
export async function queueTraining(collectionId: string): Promise<void> {
  transaction(() => insertTraining(collectionId, { kind: "train", loss: "ranking", background: true }));
}

/** For a command that does the work itself. */
export async function claimTraining(collectionId: string, loss: Loss = "ranking"): Promise<Run> {
  return transaction(() => {
    const run = insertTraining(collectionId, { kind: "train", loss, background: false });
    if (run) return lease(run);
    const advice = "Wait, or stop it on the collection's page.";
    throw new Problem("busy", `This collection's expander is being trained already. ${advice}`);
  });
}

/** False, and nothing is written, if the training was cancelled or taken over. */
export async function recordTraining(run: Run, change: Partial<Omit<Expander, "collectionId">>): Promise<boolean> {
  const update = db().update(expanders).set(change).where(ofCollection(run.articleId));
  return transaction(() => holdsLease(run) && update.run().changes > 0);
}

export async function cancelTraining(collectionId: string): Promise<void> {
  const run = runsUnder(collectionId).get();
  if (run) await moveRun(run.id, ["queued", "running"], "cancelled");
}

export async function forgetPolicy(collectionId: string): Promise<void> {
  dropRuns(collectionId);
  db().delete(expanders).where(ofCollection(collectionId)).run();
}
