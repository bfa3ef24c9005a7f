import { blob, index, integer, primaryKey, real, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { Policy, TrainingReport, TrainingStatus } from "#lib/domain/search/expander";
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

/** A collection's query expander: its latest training, and the policy in use, which may be an earlier training's. */
export const expanders = sqliteTable("expanders", {
  collectionId: collectionReference().primaryKey(),
  status: text().$type<TrainingStatus>().notNull(),
  report: text({ mode: "json" }).$type<TrainingReport>().notNull(),
  policy: text({ mode: "json" }).$type<Policy>(),
});

/** For a term of the index, its commonest spelling and that word's embedding. */
export const expanderWords = sqliteTable(
  "expander_words",
  {
    collectionId: collectionReference(),
    term: text().notNull(),
    word: text().notNull(),
    vector: blob({ mode: "buffer" }),
  },
  (table) => [primaryKey({ columns: [table.collectionId, table.term] })],
);

/** The cross-encoder's scores, so that training again pays only for what is new. */
export const relevanceLabels = sqliteTable(
  "relevance_labels",
  {
    row: integer()
      .notNull()
      .references(() => passages.row, { onDelete: "cascade" }),
    query: text().notNull(),
    logit: real().notNull(),
  },
  (table) => [primaryKey({ columns: [table.row, table.query] })],
);
