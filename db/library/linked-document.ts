import { and, desc, eq, inArray, isNotNull, or, sql } from "drizzle-orm";
import { db } from "#db/client";
import { documents } from "#db/schema/library";
import { originsAtPath } from "#lib/domain/text/addresses";

/** The current document that a path on the sources' own site stands for. The longest match wins, then the newest. */
export async function documentAtPath(path: string): Promise<string | null> {
  const { id, origin, url, current, collectionId, addedAt } = documents;
  const named = or(eq(url, path.replace(/[?#].*/, "")), inArray(origin, originsAtPath(path)));
  const found = db()
    .select({ id })
    .from(documents)
    .where(and(eq(current, true), isNotNull(collectionId), named))
    .orderBy(desc(sql`length(${origin})`), desc(addedAt))
    .get();
  return found?.id ?? null;
}
