import { and, eq, lt, or } from "drizzle-orm";
import { db, transaction } from "#db/client";
import { expanders, searchEntries } from "#db/schema/search";
import { newId } from "#lib/domain/ids";
import { Problem } from "#lib/domain/problem";
import { isTraining, type Policy, type TrainingReport, type TrainingStatus } from "#lib/domain/search/expander";

export type Expander = typeof expanders.$inferSelect;
export type TrainingClaim = { collectionId: string; attempt: string };

/** A training that has not been heard from for this long has died. */
const SILENCE_MS = 60_000;

const ofCollection = (collectionId: string) => eq(expanders.collectionId, collectionId);
const read = (collectionId: string) => db().select().from(expanders).where(ofCollection(collectionId)).get();
const isAlive = (expander?: Expander) => expander?.status === "running" && expander.heardAt > Date.now() - SILENCE_MS;

function begin(collectionId: string, status: TrainingStatus, attempt: string | null, message: string): void {
  const set = { status, attempt, heardAt: Date.now(), report: { message, progress: 0, baseline: null, curve: [] } };
  db()
    .insert(expanders)
    .values({ collectionId, ...set })
    .onConflictDoUpdate({ target: expanders.collectionId, set })
    .run();
}

export async function loadExpander(collectionId: string): Promise<Expander | null> {
  return read(collectionId) ?? null;
}

/** Leaves it for the worker. Asking twice trains once. */
export async function queueTraining(collectionId: string): Promise<void> {
  transaction(() => {
    if (!db().select().from(searchEntries).where(eq(searchEntries.collectionId, collectionId)).limit(1).get()) {
      throw new Problem("invalid", "This collection is empty. Add documents before training its expander.");
    }
    if (!isAlive(read(collectionId))) begin(collectionId, "queued", null, "Waiting to start");
  });
}

/** A collection whose training waits, or was cut off. */
export async function nextToTrain(): Promise<string | null> {
  const cutOff = and(eq(expanders.status, "running"), lt(expanders.heardAt, Date.now() - SILENCE_MS));
  return (
    db()
      .select()
      .from(expanders)
      .where(or(eq(expanders.status, "queued"), cutOff))
      .orderBy(expanders.heardAt)
      .get()?.collectionId ?? null
  );
}

export async function claimTraining(collectionId: string): Promise<TrainingClaim> {
  return transaction(() => {
    if (isAlive(read(collectionId)))
      throw new Problem(
        "busy",
        "This collection's expander is being trained already. Wait, or stop it on the collection's page.",
      );
    const attempt = newId();
    begin(collectionId, "running", attempt, "Starting");
    return { collectionId, attempt };
  });
}

/** False, and nothing is written, if the training was cancelled or taken over. */
export async function recordTraining(
  { collectionId, attempt }: TrainingClaim,
  change: { status?: TrainingStatus; report?: TrainingReport; policy?: Policy },
): Promise<boolean> {
  const mine = and(ofCollection(collectionId), eq(expanders.attempt, attempt), eq(expanders.status, "running"));
  return (
    db()
      .update(expanders)
      .set({ ...change, heardAt: Date.now() })
      .where(mine)
      .run().changes > 0
  );
}

export async function cancelTraining(collectionId: string): Promise<void> {
  transaction(() => {
    if (isTraining(read(collectionId)?.status))
      begin(collectionId, "cancelled", null, "Training was stopped. The labels made so far are kept for next time.");
  });
}

export async function forgetPolicy(collectionId: string): Promise<void> {
  db().delete(expanders).where(ofCollection(collectionId)).run();
}
