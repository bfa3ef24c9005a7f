import { and, eq } from "drizzle-orm";
import { db } from "#db/client";
import { documents } from "#db/schema/library";

/** The origins of a collection's current documents that read as this hash says. */
export async function originsWithContent(collectionId: string, contentHash: string): Promise<string[]> {
  const wanted = and(
    eq(documents.collectionId, collectionId),
    eq(documents.contentHash, contentHash),
    eq(documents.current, true),
  );
  return db()
    .select({ origin: documents.origin })
    .from(documents)
    .where(wanted)
    .all()
    .map(({ origin }) => origin);
}

export async function contentHashOf(documentId: string): Promise<string> {
  const { id, contentHash } = documents;
  return db().select({ contentHash }).from(documents).where(eq(id, documentId)).get()?.contentHash ?? "";
}
