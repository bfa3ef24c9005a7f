import { and, count, eq, inArray } from "drizzle-orm";
import { db } from "#db/client";
import { documents, passages } from "#db/schema/library";
import { searchEntries, searchIndexes } from "#db/schema/search";
import { searchText, termsTable } from "./search-index";

/** A passage, by its row, with its score. */
export type Scored = { row: number; score: number };

export type IndexSummary = {
  collectionId: string;
  /** Moves whenever a document is indexed or taken out. */
  changes: number;
  size: number;
  /** The commonest first. */
  languages: { language: string | null; passages: number }[];
};

/** Null for a collection that has never had a document. */
export async function indexChanges(collectionId: string): Promise<number | null> {
  return db().select().from(searchIndexes).where(eq(searchIndexes.collectionId, collectionId)).get()?.changes ?? null;
}

export async function summariseIndex(collectionId: string): Promise<IndexSummary> {
  const changes = (await indexChanges(collectionId)) ?? 0;
  const languages = db()
    .select({ language: searchEntries.language, passages: count() })
    .from(searchEntries)
    .where(eq(searchEntries.collectionId, collectionId))
    .groupBy(searchEntries.language)
    .all()
    .sort((a, b) => b.passages - a.passages);
  return { collectionId, changes, languages, size: languages.reduce((sum, { passages }) => sum + passages, 0) };
}

const quoted = (term: string) => `"${term.replaceAll('"', '""')}"`;

/** The passages that hold any of the terms, best first by BM25. A term counts as often as it is given. */
export async function matchTerms(collectionId: string, terms: string[], limit: number): Promise<Scored[]> {
  if (!terms.length) return [];
  const table = termsTable(collectionId);
  // FTS5's time grows with the square of a query's length. BM25 is a sum, so terms are scored once and multiplied.
  const byCount = [...Map.groupBy(Map.groupBy(terms, quoted), ([, repeats]) => repeats.length)];
  const parts = byCount.map(
    ([times]) => `select rowid as row, -${times} * bm25(${table}) as score from ${table} where ${table} match ?`,
  );
  const all =
    parts.length > 1 ? `select row, sum(score) as score from (${parts.join(" union all ")}) group by row` : parts[0];
  return db()
    .$client.prepare<unknown[], Scored>(`${all} order by score desc, row limit ?`)
    .all(...byCount.map(([, same]) => same.map(([term]) => term).join(" OR ")), limit);
}

/** How many passages hold a term, or several in a row. */
export async function countTerm(collectionId: string, term: string): Promise<number> {
  const table = termsTable(collectionId);
  return (
    db()
      .$client.prepare<[string], number>(`select count(*) from ${table} where ${table} match ?`)
      .pluck()
      .get(quoted(term)) ?? 0
  );
}

/** The indexed terms of the passages after a row, each joined by spaces, in the order of their rows. */
export async function indexedTerms(
  collectionId: string,
  after: number,
  limit: number,
): Promise<{ row: number; terms: string }[]> {
  return db()
    .$client.prepare<[number, number], { row: number; terms: string }>(
      `select rowid as row, terms from ${termsTable(collectionId)} where rowid > ? order by rowid limit ?`,
    )
    .all(after, limit);
}

export async function rowsOfOrigins(collectionIds: string[], origins: string[]): Promise<Set<number>> {
  if (!origins.length) return new Set();
  const found = db()
    .select({ row: passages.row })
    .from(documents)
    .innerJoin(passages, eq(passages.documentId, documents.id))
    .where(
      and(
        inArray(documents.collectionId, collectionIds),
        inArray(documents.origin, origins),
        eq(documents.current, true),
      ),
    )
    .all();
  return new Set(found.map(({ row }) => row));
}

export async function passageIdsOf(rows: number[]): Promise<Map<number, string>> {
  const found = db()
    .select({ row: passages.row, id: passages.id })
    .from(passages)
    .where(inArray(passages.row, rows))
    .all();
  return new Map(found.map(({ row, id }) => [row, id]));
}

/** What is searched of each passage, by row. */
export async function searchTextsOf(rows: number[]): Promise<Map<number, string>> {
  const found = db()
    .select({ row: passages.row, title: documents.title, headings: passages.headings, text: passages.text })
    .from(passages)
    .innerJoin(documents, eq(documents.id, passages.documentId))
    .where(inArray(passages.row, rows))
    .all();
  return new Map(found.map(({ row, title, headings, text }) => [row, searchText(title, headings, text)]));
}

/** Each heading of a document with the ones above it, in reading order. */
export async function headingPathsOf(documentId: string): Promise<string[][]> {
  const found = db()
    .select({ headings: passages.headings })
    .from(passages)
    .where(eq(passages.documentId, documentId))
    .orderBy(passages.ordinal)
    .all();
  const paths = found.flatMap(({ headings }) => headings.map((_, depth) => headings.slice(0, depth + 1)));
  return [...new Map(paths.map((path) => [path.join("\n"), path])).values()];
}
