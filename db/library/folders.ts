import { and, eq, inArray } from "drizzle-orm";
import { db } from "#db/client";
import { documents } from "#db/schema/library";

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
