import { blob, index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import { collections, passages } from "./library";

const collectionReference = () =>
  text()
    .notNull()
    .references(() => collections.id, { onDelete: "cascade" });

/** A row for each collection that has an index. What a process holds in memory is stale once `changes` has moved. */
export const searchIndexes = sqliteTable("search_indexes", {
  collectionId: collectionReference().primaryKey(),
  changes: integer().notNull(),
  /** Counts the batches of embeddings stored. */
  embedded: integer().notNull().default(0),
});

/** The passages that search sees: those of current versions. */
export const searchEntries = sqliteTable(
  "search_entries",
  {
    row: integer()
      .primaryKey()
      .references(() => passages.row, { onDelete: "cascade" }),
    collectionId: collectionReference(),
    language: text(),
    /** Null until it is embedded. */
    embeddingId: integer(),
  },
  (table) => [
    index("search_entries_by_embedding").on(table.collectionId, table.embeddingId),
    index("search_entries_by_language").on(table.collectionId, table.language),
  ],
);

/** Keyed by content, so that a new version of a document embeds only the passages that changed. */
export const embeddings = sqliteTable("embeddings", {
  id: integer().primaryKey(),
  model: text().notNull(),
  /** A hash of the model's name and the text. */
  key: text().notNull().unique(),
  vector: blob({ mode: "buffer" }).notNull(),
});
