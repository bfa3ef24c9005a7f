import { setTimeout as pause } from "node:timers/promises";
import { and, eq, inArray, isNull, lt } from "drizzle-orm";
import { db, transaction } from "#db/client";
import { documents, passages } from "#db/schema/library";
import { passageTerms } from "#db/search/search-index";
import { newId } from "#lib/domain/ids";
import type { PassageContent } from "#lib/domain/library/document";

/** A transaction holds the write lock and this thread, so a document with more is stored in several. */
export const PASSAGES_AT_ONCE = 100;
/** Between them, so that others get their turn. */
export const PAUSE_MS = 5;
const ABANDONED_MS = 60 * 60_000;

/** The stand-in document that holds the passages, and each one's terms for the index. */
export type Staged = { id: string; terms: string[] };

const isStandIn = and(isNull(documents.collectionId), eq(documents.version, 0));

export function insertPassages(documentId: string, parts: PassageContent[], first = 0): void {
  const rows = parts.map((part, at) => ({ ...part, id: newId(), documentId, ordinal: first + at }));
  // SQLite takes a limited number of values in one statement.
  while (rows.length) db().insert(passages).values(rows.splice(0, PASSAGES_AT_ONCE)).run();
}

/** Does nothing if the stand-in has become a real document. */
export async function dropStaged(id: string): Promise<void> {
  const standIn = and(isStandIn, eq(documents.id, id));
  if (!db().select({ id: documents.id }).from(documents).where(standIn).get()) return;
  const some = db()
    .select({ row: passages.row })
    .from(passages)
    .where(eq(passages.documentId, id))
    .limit(PASSAGES_AT_ONCE);
  while (db().delete(passages).where(inArray(passages.row, some)).run().changes) await pause(PAUSE_MS);
  db().delete(documents).where(standIn).run();
}

/**
 * Stores a long document's passages a batch at a time, under a stand-in that belongs to no collection.
 * One short transaction can then make it the real document, so that it appears whole or not at all.
 */
export async function stagePassages(content: {
  title: string;
  language: string | null;
  passages: PassageContent[];
}): Promise<Staged> {
  const abandoned = and(isStandIn, lt(documents.addedAt, Date.now() - ABANDONED_MS));
  for (const { id } of db().select({ id: documents.id }).from(documents).where(abandoned).all()) await dropStaged(id);

  const id = newId();
  const blank = { source: "library", title: "", contentHash: "", current: false } as const;
  db()
    .insert(documents)
    .values({ ...blank, id, origin: id, version: 0, addedAt: Date.now() })
    .run();
  const terms: string[] = [];
  for (let at = 0; at < content.passages.length; at += PASSAGES_AT_ONCE) {
    const batch = content.passages.slice(at, at + PASSAGES_AT_ONCE);
    transaction(() => insertPassages(id, batch, at));
    terms.push(...batch.map((passage) => passageTerms(content, passage)));
    await pause(PAUSE_MS);
  }
  return { id, terms };
}
