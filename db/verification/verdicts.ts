import { lt } from "drizzle-orm";
import { db, transaction } from "#db/client";
import { verdicts } from "#db/schema/checking";

/** Nothing says when a sentence has left its page, so every verdict goes in the end. */
const KEPT_MS = 90 * 24 * 3600_000;

export async function knownVerdict(key: Buffer, basis: Buffer): Promise<string | undefined> {
  // Without the query builder, which would take most of a second verify's time.
  return db()
    .$client.prepare<[Buffer, Buffer], string>("select result from verdicts where key = ? and basis = ?")
    .pluck()
    .get(key, basis);
}

export async function saveVerdict(key: Buffer, basis: Buffer, result: string): Promise<void> {
  const row = { basis, result, storedAt: Date.now() };
  transaction(() => {
    db()
      .delete(verdicts)
      .where(lt(verdicts.storedAt, row.storedAt - KEPT_MS))
      .run();
    db()
      .insert(verdicts)
      .values({ key, ...row })
      .onConflictDoUpdate({ target: verdicts.key, set: row })
      .run();
  });
}

/** For db/ only, when documents are erased: any verdict may quote them. */
export function eraseVerdicts(): void {
  db().delete(verdicts).run();
}
