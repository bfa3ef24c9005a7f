import { and, count, eq, inArray, isNull, sql } from "drizzle-orm";
import { db, transaction } from "#db/client";
import { embeddings, searchEntries, searchIndexes } from "#db/schema/search";

/** The passages of one language in one collection that wait for their embeddings. */
export type Backlog = { collectionId: string; language: string | null; passages: number };

export async function embeddingBacklog(): Promise<Backlog[]> {
  const { collectionId, language, embeddingId } = searchEntries;
  // A collection at a time, so that the index answers and an idle check reads nothing.
  return db()
    .select()
    .from(searchIndexes)
    .all()
    .flatMap((index) =>
      db()
        .select({ collectionId, language, passages: count() })
        .from(searchEntries)
        .where(and(eq(collectionId, index.collectionId), isNull(embeddingId)))
        .groupBy(sql`+${language}`)
        .all(),
    );
}

export async function rowsWithoutEmbedding(
  { collectionId, language }: Backlog,
  limit: number,
  lastFirst: boolean,
): Promise<number[]> {
  return db()
    .$client.prepare<[string, string | null, number], number>(
      `select row from search_entries indexed by search_entries_by_embedding
       where collection_id = ? and embedding_id is null and language is ? order by row ${lastFirst ? "desc" : "asc"} limit ?`,
    )
    .pluck()
    .all(collectionId, language, limit);
}

export async function knownEmbeddingKeys(keys: string[]): Promise<Set<string>> {
  return new Set(
    db()
      .select({ key: embeddings.key })
      .from(embeddings)
      .where(inArray(embeddings.key, keys))
      .all()
      .map(({ key }) => key),
  );
}

/** An entry without a vector takes the one already stored under its key. */
export async function saveEmbeddings(
  model: string,
  entries: { row: number; key: string; vector?: Buffer }[],
): Promise<void> {
  const sqlite = db().$client;
  const store = sqlite.prepare("insert or ignore into embeddings (model, key, vector) values (?, ?, ?)");
  const link = sqlite
    .prepare(
      "update search_entries set embedding_id = (select id from embeddings where key = ?) where row = ? returning collection_id",
    )
    .pluck();
  const note = sqlite.prepare("update search_indexes set embedded = embedded + 1 where collection_id = ?");
  transaction(() => {
    const collectionIds = entries.map(({ row, key, vector }) => {
      if (vector) store.run(model, key, vector);
      return link.get(key, row);
    });
    for (const collectionId of new Set(collectionIds)) if (collectionId) note.run(collectionId);
  });
}

/** Changes whenever the collection's set of vectors may have. */
export async function vectorsVersion(collectionId: string): Promise<string> {
  const index = db().select().from(searchIndexes).where(eq(searchIndexes.collectionId, collectionId)).get();
  return `${index?.changes}/${index?.embedded}`;
}

export async function embeddedRows(collectionId: string): Promise<number[]> {
  return db()
    .$client.prepare<[string], number>(
      "select row from search_entries where collection_id = ? and embedding_id is not null",
    )
    .pluck()
    .all(collectionId);
}

export async function loadVectors(rows: number[]): Promise<{ row: number; model: string; vector: Buffer }[]> {
  return db()
    .select({ row: searchEntries.row, model: embeddings.model, vector: embeddings.vector })
    .from(searchEntries)
    .innerJoin(embeddings, eq(embeddings.id, searchEntries.embeddingId))
    .where(inArray(searchEntries.row, rows))
    .all();
}
