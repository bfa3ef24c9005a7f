import { and, desc, eq, isNull } from "drizzle-orm";
import { db } from "#db/client";
import { collections, documents } from "#db/schema/library";
import type { Document } from "#lib/domain/library/document";
import type { DocumentVersion, Heading } from "#lib/domain/library/library";
import { documentUrl } from "#lib/domain/text/addresses";

/** What `toDocument` needs, from `documents` left-joined with `collections`. */
export const documentColumns = {
  id: documents.id,
  collectionId: documents.collectionId,
  source: documents.source,
  origin: documents.origin,
  version: documents.version,
  title: documents.title,
  language: documents.language,
  url: documents.url,
  addedAt: documents.addedAt,
  commit: documents.commit,
};

export function toDocument(row: Document, baseUrl: string | null): Document {
  return { ...row, url: documentUrl({ ...row, baseUrl }) };
}

export const sameOrigin = (collectionId: string | null, origin: string) =>
  and(
    collectionId ? eq(documents.collectionId, collectionId) : isNull(documents.collectionId),
    eq(documents.origin, origin),
  );

const selectDocuments = () =>
  db()
    .select({ document: documentColumns, current: documents.current, baseUrl: collections.baseUrl })
    .from(documents)
    .leftJoin(collections, eq(collections.id, documents.collectionId));

export async function loadDocument(id: string): Promise<DocumentVersion | null> {
  const row = selectDocuments().where(eq(documents.id, id)).get();
  return row ? { ...toDocument(row.document, row.baseUrl), current: row.current } : null;
}

/** Every version of an origin, the newest first. None is current once the document has been removed. */
export async function versionsOf(collectionId: string | null, origin: string): Promise<DocumentVersion[]> {
  return selectDocuments()
    .where(sameOrigin(collectionId, origin))
    .orderBy(desc(documents.version))
    .all()
    .map((row) => ({ ...toDocument(row.document, row.baseUrl), current: row.current }));
}

/** What the reader could not take from this version's file. */
export async function warningsOf(id: string): Promise<string[]> {
  return (
    db().select({ warnings: documents.warnings }).from(documents).where(eq(documents.id, id)).get()?.warnings ?? []
  );
}

export async function outlineOf(id: string): Promise<Heading[]> {
  return db().select({ outline: documents.outline }).from(documents).where(eq(documents.id, id)).get()?.outline ?? [];
}
