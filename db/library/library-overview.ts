import { and, asc, count, desc, eq, isNull, max, type SQL, sql } from "drizzle-orm";
import { db } from "#db/client";
import { articles, citations } from "#db/schema/articles";
import { collections, documents, passages } from "#db/schema/library";
import { facts } from "#db/schema/research";
import type { CitingArticle, CollectionSummary, DocumentSummary } from "#lib/domain/library/library";
import { sameOrigin } from "./documents";

export async function collectionSummaries(): Promise<CollectionSummary[]> {
  const { id, name, baseUrl } = collections;
  return db()
    .select({ id, name, baseUrl, documents: count(documents.id), changedAt: max(documents.addedAt) })
    .from(collections)
    .leftJoin(documents, and(eq(documents.collectionId, id), eq(documents.current, true)))
    .where(isNull(collections.deletedAt))
    .groupBy(id)
    .orderBy(sql`${name} collate nocase`)
    .all();
}

const isLatest = sql`not exists (select 1 from documents as later where later.collection_id = ${documents.collectionId}
  and later.origin = ${documents.origin} and later.version > ${documents.version})`;

export type DocumentFilter = { collectionId: string; removed: boolean; name?: string };

function matching({ collectionId, removed, name }: DocumentFilter): SQL | undefined {
  return and(
    eq(documents.collectionId, collectionId),
    eq(documents.current, !removed),
    removed ? isLatest : undefined,
    name ? sql`instr(lower(${documents.title} || ' ' || ${documents.origin}), lower(${name})) > 0` : undefined,
  );
}

export async function countDocuments(filter: DocumentFilter): Promise<number> {
  return db().select({ total: count() }).from(documents).where(matching(filter)).get()?.total ?? 0;
}

export async function listDocuments(filter: DocumentFilter, offset: number, limit: number): Promise<DocumentSummary[]> {
  const { id, origin, title, version, addedAt } = documents;
  const page = db().select({ id, origin, title, version, addedAt }).from(documents).where(matching(filter));
  return page
    .orderBy(asc(origin))
    .limit(limit)
    .offset(offset)
    .all()
    .map((row) => ({
      ...row,
      passages: passageCount(row.id),
      articles: citing(filter.collectionId, row.origin).length,
    }));
}

function passageCount(documentId: string): number {
  return db().select({ total: count() }).from(passages).where(eq(passages.documentId, documentId)).get()?.total ?? 0;
}

export async function countPassages(documentId: string): Promise<number> {
  return passageCount(documentId);
}

function citing(collectionId: string | null, origin: string): CitingArticle[] {
  const { id, title, archived } = articles;
  return db()
    .select({ id, title, archived, citations: count(), version: sql<number>`min(${documents.version})` })
    .from(documents)
    .innerJoin(passages, eq(passages.documentId, documents.id))
    .innerJoin(facts, eq(facts.passageId, passages.id))
    .innerJoin(citations, eq(citations.factId, facts.id))
    .innerJoin(articles, eq(id, citations.articleId))
    .where(sameOrigin(collectionId, origin))
    .groupBy(id)
    .orderBy(asc(archived), desc(articles.savedAt))
    .all();
}

/** The articles whose latest revision cites any version of an origin. */
export async function articlesCiting(collectionId: string | null, origin: string): Promise<CitingArticle[]> {
  return citing(collectionId, origin);
}
