import { and, count, eq, inArray, sql } from "drizzle-orm";
import { db } from "./client";
import { collections, documents } from "./schema/library";

/** The collections that hold anything to search. */
export async function searchableCollections(): Promise<{ id: string; name: string; documents: number }[]> {
  return db()
    .select({ id: collections.id, name: collections.name, documents: count() })
    .from(collections)
    .innerJoin(documents, and(eq(documents.collectionId, collections.id), eq(documents.current, true)))
    .groupBy(collections.id)
    .orderBy(collections.name)
    .all();
}

export async function findDocumentsNamed(
  collectionIds: string[],
  search: string,
  limit: number,
): Promise<{ origin: string; title: string }[]> {
  const named = sql`instr(lower(${documents.title} || ' ' || ${documents.origin}), lower(${search.trim()}))`;
  return db()
    .select({ origin: documents.origin, title: documents.title })
    .from(documents)
    .where(and(inArray(documents.collectionId, collectionIds), eq(documents.current, true), named))
    .orderBy(documents.title)
    .limit(limit)
    .all();
}
