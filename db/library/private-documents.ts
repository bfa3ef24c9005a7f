import { and, eq, isNull, sql } from "drizzle-orm";
import { db } from "#db/client";
import { documents } from "#db/schema/library";

/** By document id, for those of them that have been judged. */
export async function privateFlags(ids: string[]): Promise<Map<string, boolean>> {
  const rows = db()
    .select({ id: documents.id, flag: documents.private })
    .from(documents)
    .where(sql`${documents.id} in (select value from json_each(${JSON.stringify(ids)}))`)
    .all();
  return new Map(rows.flatMap(({ id, flag }) => (flag === null ? [] : [[id, flag] as const])));
}

/** The first answer stands, whatever becomes of the host or the settings. */
export async function settlePrivate(id: string, flag: boolean): Promise<void> {
  db()
    .update(documents)
    .set({ private: flag })
    .where(and(eq(documents.id, id), isNull(documents.private)))
    .run();
}
