import { and, asc, eq, isNull } from "drizzle-orm";
import { db, transaction } from "#db/client";
import { collections } from "#db/schema/library";
import { newId } from "#lib/domain/ids";
import { type Collection, LIBRARY_LIMITS } from "#lib/domain/library/library";
import { Problem } from "#lib/domain/problem";

function checkedName(name: string): string {
  const trimmed = name.trim();
  if (trimmed && trimmed.length <= LIBRARY_LIMITS.name) return trimmed;
  throw new Problem("invalid", `A collection needs a name of 1 to ${LIBRARY_LIMITS.name} characters.`);
}

const named = (name: string) => db().select().from(collections).where(eq(collections.name, name.trim())).get();

export async function listCollections(): Promise<Collection[]> {
  return db().select().from(collections).where(isNull(collections.deletedAt)).orderBy(asc(collections.name)).all();
}

export async function findCollection(name: string): Promise<Collection | null> {
  return named(name) ?? null;
}

export async function loadCollection(id: string): Promise<Collection | null> {
  return (
    db()
      .select()
      .from(collections)
      .where(and(eq(collections.id, id), isNull(collections.deletedAt)))
      .get() ?? null
  );
}

export async function requireCollection(id: string): Promise<Collection> {
  const collection = await loadCollection(id);
  if (collection) return collection;
  throw new Problem("not-found", "This collection no longer exists.");
}

export async function ensureCollection(name: string): Promise<Collection> {
  const row = { id: newId(), name: checkedName(name), createdAt: Date.now() };
  return transaction(() => named(row.name) ?? db().insert(collections).values(row).returning().get());
}

/** An empty base address clears it. */
export async function updateCollection(id: string, change: { name: string; baseUrl: string }): Promise<void> {
  const name = checkedName(change.name);
  const baseUrl = change.baseUrl.trim() || null;
  if (baseUrl && !(/^https?:\/\/[^?#@]+$/i.test(baseUrl) && URL.canParse(baseUrl))) {
    throw new Problem("invalid", "The base address must look like https://docs.example.com/handbook/.");
  }
  transaction(() => {
    if ((named(name)?.id ?? id) !== id) throw new Problem("conflict", `Another collection is named “${name}”.`);
    const { changes } = db().update(collections).set({ name, baseUrl }).where(eq(collections.id, id)).run();
    if (!changes) throw new Problem("not-found", "This collection no longer exists.");
  });
}
