import { and, count, desc, eq, inArray, isNotNull } from "drizzle-orm";
import { db } from "#db/client";
import { documents } from "#db/schema/library";

// Below this share, a language is more likely a stray page or a wrong guess than part of the collection.
const LEAST_SHARE = 0.1;

/** The languages of these collections' current documents, the commonest first. */
export async function sourceLanguages(collectionIds: string[]): Promise<string[]> {
  const rows = db()
    .select({ language: documents.language, documents: count() })
    .from(documents)
    .where(
      and(inArray(documents.collectionId, collectionIds), eq(documents.current, true), isNotNull(documents.language)),
    )
    .groupBy(documents.language)
    .orderBy(desc(count()), documents.language)
    .all();
  const total = rows.reduce((sum, row) => sum + row.documents, 0);
  return rows.flatMap((row) => (row.language && row.documents >= total * LEAST_SHARE ? [row.language] : []));
}
