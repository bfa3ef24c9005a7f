import { and, eq, inArray } from "drizzle-orm";
import { db, transaction } from "#db/client";
import { documents, folderPaths } from "#db/schema/library";
import { sources } from "#db/schema/sources";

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
  transaction(() => {
    for (const table of [documents, folderPaths, sources]) {
      const wanted = and(eq(table.collectionId, collectionId), inArray(table.folder, from));
      db().update(table).set({ folder }).where(wanted).run();
    }
  });
}

/** Notes the name that the folder at this path has now, and gives the one that it had the last time. */
export async function rememberPath(collectionId: string, path: string, folder: string): Promise<string | undefined> {
  const known = and(eq(folderPaths.collectionId, collectionId), eq(folderPaths.path, path));
  const last = db().select().from(folderPaths).where(known).get()?.folder;
  if (last === folder) return last;
  const target = [folderPaths.collectionId, folderPaths.path];
  db().insert(folderPaths).values({ collectionId, path, folder }).onConflictDoUpdate({ target, set: { folder } }).run();
  return last;
}

/** For db/ only: whether a connected source holds its documents under this name. */
export function isConnected(collectionId: string | null, folder: string | null): boolean {
  if (!collectionId || !folder) return false;
  const holds = and(eq(sources.collectionId, collectionId), eq(sources.folder, folder));
  return Boolean(db().select({ id: sources.id }).from(sources).where(holds).get());
}
