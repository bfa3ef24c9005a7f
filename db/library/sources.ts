import { isDeepStrictEqual } from "node:util";
import { and, count, eq, inArray, sql } from "drizzle-orm";
import { db, transaction } from "#db/client";
import { documents } from "#db/schema/library";
import { runs } from "#db/schema/runs";
import { sourceFiles, sources } from "#db/schema/sources";
import { newId } from "#lib/domain/ids";
import { describeSource, type Source, type SourceOptions, sourceOptionsShape } from "#lib/domain/library/source";
import { Problem } from "#lib/domain/problem";

/** In the order in which they were connected. */
export async function listSources(collectionId?: string): Promise<Source[]> {
  const wanted = collectionId === undefined ? undefined : eq(sources.collectionId, collectionId);
  return db().select().from(sources).where(wanted).orderBy(sql`rowid`).all();
}

export async function requireSource(id: string): Promise<Source> {
  const source = db().select().from(sources).where(eq(sources.id, id)).get();
  if (source) return source;
  throw new Problem("not-found", "This source is not connected.");
}

const OPTIONS = Object.keys(sourceOptionsShape) as (keyof SourceOptions)[];

/** A collection has a folder's documents once. Connecting it again with other options needs `change`. */
export async function saveSource(fields: Omit<Source, "id">, knownAs: string[], change: boolean): Promise<Source> {
  return transaction(() => {
    const same = and(eq(sources.collectionId, fields.collectionId), inArray(sources.folder, knownAs));
    const known = db().select().from(sources).where(same).get();
    if (known && !change && OPTIONS.some((name) => !isDeepStrictEqual(known[name], fields[name]))) {
      const advice = "Change them on its card, replace them all with --change, or use another collection.";
      throw new Problem(
        "conflict",
        `It is already connected as ${describeSource(known)}, with other options. ${advice}`,
      );
    }
    const source = { ...fields, id: known?.id ?? newId() };
    db().insert(sources).values(source).onConflictDoUpdate({ target: sources.id, set: source }).run();
    return source;
  });
}

export async function updateSource(id: string, change: Partial<Source>): Promise<void> {
  db().update(sources).set(change).where(eq(sources.id, id)).run();
}

/** A sync that is under way loses its lease with its run, and stops. */
export async function deleteSource(id: string): Promise<void> {
  transaction(() => {
    db().delete(runs).where(eq(runs.articleId, id)).run();
    db().delete(sources).where(eq(sources.id, id)).run();
  });
}

export async function countSourceDocuments({ collectionId, folder }: Source): Promise<number> {
  const held = and(eq(documents.collectionId, collectionId), eq(documents.current, true), eq(documents.folder, folder));
  return db().select({ held: count() }).from(documents).where(held).get()?.held ?? 0;
}

export type SyncedFile = typeof sourceFiles.$inferSelect;

export async function syncedFiles(sourceId: string): Promise<SyncedFile[]> {
  return db().select().from(sourceFiles).where(eq(sourceFiles.sourceId, sourceId)).all();
}

export async function saveSyncedFile(file: SyncedFile): Promise<void> {
  const target = [sourceFiles.sourceId, sourceFiles.path];
  db().insert(sourceFiles).values(file).onConflictDoUpdate({ target, set: file }).run();
}

export async function forgetSyncedFiles(sourceId: string, paths: string[]): Promise<void> {
  const listed = sql`${sourceFiles.path} in (select value from json_each(${JSON.stringify(paths)}))`;
  db()
    .delete(sourceFiles)
    .where(and(eq(sourceFiles.sourceId, sourceId), listed))
    .run();
}
