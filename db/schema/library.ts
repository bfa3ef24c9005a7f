import { blob, index, integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { Commit, SourceKind, Unit } from "#lib/domain/library/document";
import type { Heading } from "#lib/domain/library/library";
import type { Span } from "#lib/domain/text/rich-text";

export const collections = sqliteTable("collections", {
  id: text().primaryKey(),
  name: text().notNull().unique(),
  baseUrl: text(),
  createdAt: integer().notNull(),
  deletedAt: integer(),
});

/** A row a version. Only its standing and where it came from ever change. Pages from the web belong to no collection. */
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
    /** Its own address. Null: its origin below the collection's base address. Empty: it has none. */
    url: text(),
    /** The folder or zip that it was added from; null if that is unknown, as for a lone upload. */
    folder: text(),
    /** The file below that folder. It differs from the origin only for a row of a corpus CSV. */
    file: text(),
    /** The commit at which a sync first read this version. */
    commit: text({ mode: "json" }).$type<Commit>(),
    /** Whether a page from outside the library came from a private place. Null until that has been judged. */
    private: integer({ mode: "boolean" }),
    /** Set while a person's removal stands, which adding its folder again does not undo. */
    removedByHand: integer({ mode: "boolean" }).notNull().default(false),
    outline: text({ mode: "json" }).$type<Heading[]>().notNull().default([]),
    /** What the reader could not take from the file. */
    warnings: text({ mode: "json" }).$type<string[]>().notNull().default([]),
    /** The version of the readers that last read it; 1 is release 0.1.0. */
    readerVersion: integer().notNull().default(1),
  },
  (table) => [
    index("documents_by_origin").on(table.collectionId, table.origin, table.version),
    index("documents_by_folder").on(table.collectionId, table.current, table.folder),
  ],
);

/** The name that a folder on disk last had. A checkout's name comes from its remote, which can change. */
export const folderPaths = sqliteTable(
  "folder_paths",
  {
    collectionId: text()
      .notNull()
      .references(() => collections.id, { onDelete: "cascade" }),
    path: text().notNull(),
    folder: text().notNull(),
  },
  (table) => [primaryKey({ columns: [table.collectionId, table.path] })],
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

/** The pages whose text was recognised, as WebP. */
export const pagePictures = sqliteTable(
  "page_pictures",
  {
    documentId: text()
      .notNull()
      .references(() => documents.id, { onDelete: "cascade" }),
    page: integer().notNull(),
    picture: blob({ mode: "buffer" }).notNull(),
  },
  (table) => [primaryKey({ columns: [table.documentId, table.page] })],
);
