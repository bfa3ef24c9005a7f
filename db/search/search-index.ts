import { eq, sql } from "drizzle-orm";
import { db } from "#db/client";
import { documents, passages } from "#db/schema/library";
import { runs } from "#db/schema/runs";
import { expanders, expanderWords, searchEntries, searchIndexes } from "#db/schema/search";
import { indexTerms } from "#lib/domain/search/search-terms";

/** Each collection has an FTS5 table of its own, so that its statistics count its current passages and no others. */
export function termsTable(collectionId: string): string {
  return `terms_${Buffer.from(collectionId).toString("hex")}`;
}

/** What is searched of a passage: its text under its title and headings. */
export function searchText(title: string, headings: string[], text: string): string {
  return [...new Set([title, ...headings]), text].filter(Boolean).join("\n");
}

export function passageTerms(
  { title, language }: { title: string; language: string | null },
  { headings, text }: { headings: string[]; text: string },
): string {
  return indexTerms(searchText(title, headings, text), language).join(" ");
}

function noteChange(collectionId: string): void {
  db()
    .insert(searchIndexes)
    .values({ collectionId, changes: 1 })
    .onConflictDoUpdate({ target: searchIndexes.collectionId, set: { changes: sql`${searchIndexes.changes} + 1` } })
    .run();
}

/**
 * Makes a document's stored passages searchable by their words. Call it inside the transaction that stores them.
 * `terms` are the passages' own, in order, if they were worked out beforehand.
 */
export function indexDocument(documentId: string, terms?: string[]): void {
  const document = db().select().from(documents).where(eq(documents.id, documentId)).get();
  if (!document?.collectionId) return;
  const { collectionId, language } = document;
  const sqlite = db().$client;
  const table = termsTable(collectionId);
  // The terms are cut and stemmed beforehand, and the `ascii` tokenizer leaves them as they are.
  sqlite.exec(`create virtual table if not exists ${table} using fts5(terms, tokenize = "ascii tokenchars '+#'")`);
  const addTerms = sqlite.prepare(`insert into ${table} (rowid, terms) values (?, ?)`);
  // A long document holds the thread here, so its entries take one statement, and its text is read only if need be.
  const rows = sqlite
    .prepare<unknown[], number>(
      `insert or ignore into search_entries (row, collection_id, language)
       select row, ?, ? from passages where document_id = ? returning row`,
    )
    .pluck()
    .all(collectionId, language, documentId)
    .sort((a, b) => a - b);
  const stored = db()
    .select({ headings: passages.headings, text: passages.text })
    .from(passages)
    .where(eq(passages.row, sql.placeholder("row")))
    .prepare();
  for (const [at, row] of rows.entries()) {
    const passage = terms ? undefined : stored.get({ row });
    addTerms.run(row, passage ? passageTerms(document, passage) : terms?.[at]);
  }
  noteChange(collectionId);
}

/** Takes a replaced or removed document out of search. Call it inside the transaction that retires it. */
export function unindexDocument(documentId: string): void {
  const { collectionId } = db().select().from(documents).where(eq(documents.id, documentId)).get() ?? {};
  const sqlite = db().$client;
  const rows = sqlite
    .prepare<[string], number>(
      "delete from search_entries where row in (select row from passages where document_id = ?) returning row",
    )
    .pluck()
    .all(documentId);
  if (!collectionId || rows.length === 0) return;
  const removeTerms = sqlite.prepare(`delete from ${termsTable(collectionId)} where rowid = ?`);
  // FTS5 writes out all that it holds whenever a row is lower than the last.
  for (const row of rows.sort((a, b) => a - b)) removeTerms.run(row);
  noteChange(collectionId);
}

/** Drops all that search keeps for a collection. Call it inside the transaction that deletes the collection. */
export function dropIndex(collectionId: string): void {
  db().$client.exec(`drop table if exists ${termsTable(collectionId)}`);
  db().delete(searchIndexes).where(eq(searchIndexes.collectionId, collectionId)).run();
  db().delete(searchEntries).where(eq(searchEntries.collectionId, collectionId)).run();
  db().delete(runs).where(eq(runs.articleId, collectionId)).run();
  db().delete(expanders).where(eq(expanders.collectionId, collectionId)).run();
  db().delete(expanderWords).where(eq(expanderWords.collectionId, collectionId)).run();
  dropUnusedEmbeddings();
}

/** They are otherwise kept, so that a restored document or a reverted edit is not embedded again. */
export function dropUnusedEmbeddings(): void {
  db().$client.exec(
    "delete from embeddings where id not in (select embedding_id from search_entries where embedding_id is not null)",
  );
}
