import { and, eq, inArray, isNull, notInArray, or } from "drizzle-orm";
import { db } from "#db/client";
import { documents } from "#db/schema/library";
import { sources } from "#db/schema/sources";
import type { Commit } from "#lib/domain/library/document";

/** The folders that a collection's current documents came from. */
export async function foldersOf(collectionId: string): Promise<string[]> {
  return db()
    .selectDistinct({ folder: documents.folder })
    .from(documents)
    .where(and(eq(documents.collectionId, collectionId), eq(documents.current, true)))
    .all()
    .flatMap(({ folder }) => folder ?? []);
}

export async function renameFolders(collectionId: string, from: string[], folder: string): Promise<void> {
  const wanted = and(eq(documents.collectionId, collectionId), inArray(documents.folder, from));
  db().update(documents).set({ folder }).where(wanted).run();
}

/** Gives a document that was added by hand to the source that has the same text. One of another source stays there. */
export async function adoptDocument(
  id: string,
  { collectionId, ...place }: { collectionId: string; folder: string; file: string; commit?: Commit },
): Promise<void> {
  const connected = db().select({ folder: sources.folder }).from(sources).where(eq(sources.collectionId, collectionId));
  const byHand = or(isNull(documents.folder), notInArray(documents.folder, connected));
  db()
    .update(documents)
    .set(place)
    .where(and(eq(documents.id, id), byHand))
    .run();
}
