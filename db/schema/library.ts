import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { SourceKind, Unit } from "#lib/domain/document";
import type { Span } from "#lib/domain/rich-text";

export const collections = sqliteTable("collections", {
  id: text().primaryKey(),
  name: text().notNull().unique(),
  baseUrl: text(),
  createdAt: integer().notNull(),
});

/** A row a version. Only `current` ever changes. Pages from the web belong to no collection. */
export const documents = sqliteTable(
  "documents",
  {
    id: text().primaryKey(),
    collectionId: text().references(() => collections.id),
    source: text().$type<SourceKind>().notNull(),
    origin: text().notNull(),
    version: integer().notNull(),
    current: integer({ mode: "boolean" }).notNull(),
    title: text().notNull(),
    language: text(),
    contentHash: text().notNull(),
    addedAt: integer().notNull(),
  },
  (table) => [index("documents_by_origin").on(table.collectionId, table.origin, table.version)],
);

export const passages = sqliteTable(
  "passages",
  {
    /** The search index refers to passages by this number. */
    row: integer().primaryKey({ autoIncrement: true }),
    id: text().notNull().unique(),
    documentId: text()
      .notNull()
      .references(() => documents.id),
    ordinal: integer().notNull(),
    headings: text({ mode: "json" }).$type<string[]>().notNull(),
    page: integer(),
    text: text().notNull(),
    spans: text({ mode: "json" }).$type<Span[]>().notNull(),
    units: text({ mode: "json" }).$type<Unit[]>().notNull(),
  },
  (table) => [index("passages_by_document").on(table.documentId, table.ordinal)],
);
