import { asc, eq, type SQL, sql } from "drizzle-orm";
import { db } from "#db/client";
import { collections, documents, passages } from "#db/schema/library";
import type { Passage } from "#lib/domain/library/document";
import { resolveSpans } from "#lib/domain/text/addresses";
import { documentColumns, toDocument } from "./documents";

function selectPassages(condition: SQL): Passage[] {
  return db()
    .select({ passage: passages, document: documentColumns, baseUrl: collections.baseUrl })
    .from(passages)
    .innerJoin(documents, eq(documents.id, passages.documentId))
    .leftJoin(collections, eq(collections.id, documents.collectionId))
    .where(condition)
    .orderBy(asc(passages.ordinal))
    .all()
    .map(({ passage: { row: _row, documentId: _documentId, ...passage }, document, baseUrl }) => ({
      ...passage,
      spans: resolveSpans(passage.spans, { ...document, baseUrl }),
      document: toDocument(document, baseUrl),
    }));
}

/** In the order asked for; an unknown id is left out. */
export async function loadPassages(ids: string[]): Promise<Passage[]> {
  const found = selectPassages(sql`${passages.id} in (select value from json_each(${JSON.stringify(ids)}))`);
  const byId = new Map(found.map((passage) => [passage.id, passage]));
  return ids.flatMap((id) => byId.get(id) ?? []);
}

/** In reading order: all of them, or those with an ordinal from `from` up to but without `to`. */
export async function passagesOfDocument(id: string, { from = 0, to = 2 ** 31 } = {}): Promise<Passage[]> {
  return selectPassages(
    sql`${passages.documentId} = ${id} and ${passages.ordinal} >= ${from} and ${passages.ordinal} < ${to}`,
  );
}
