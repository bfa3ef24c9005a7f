import { and, eq } from "drizzle-orm";
import { db, transaction } from "#db/client";
import { settlements } from "#db/schema/disagreements";
import { Problem } from "#lib/domain/problem";

export type StoredSettlement = typeof settlements.$inferSelect;

const keyed = (collectionId: string, key: string) =>
  and(eq(settlements.collectionId, collectionId), eq(settlements.key, key));

export async function settlementsOf(collectionId: string): Promise<StoredSettlement[]> {
  return db().select().from(settlements).where(eq(settlements.collectionId, collectionId)).all();
}

/** All or none: a colleague's decision is never overwritten. */
export async function saveSettlements(rows: StoredSettlement[]): Promise<void> {
  transaction(() => {
    for (const row of rows) {
      const earlier = db().select().from(settlements).where(keyed(row.collectionId, row.key)).get();
      if (earlier) throw new Problem("conflict", `${earlier.name} has already settled this. Reopen it to change that.`);
      db().insert(settlements).values(row).run();
    }
  });
}

export async function deleteSettlements(collectionId: string, keys: string[]): Promise<void> {
  transaction(() => {
    for (const key of keys) db().delete(settlements).where(keyed(collectionId, key)).run();
  });
}
