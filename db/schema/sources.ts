import { integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { ConnectionKind, Schedule } from "#lib/domain/library/source";
import { collections } from "./library";

/** Its syncs are the runs that have its id in `articleId`. */
export const sources = sqliteTable("sources", {
  id: text().primaryKey(),
  collectionId: text()
    .notNull()
    .references(() => collections.id),
  kind: text().$type<ConnectionKind>().notNull(),
  address: text().notNull(),
  subfolder: text().notNull(),
  folder: text().notNull(),
  branch: text().notNull(),
  include: text({ mode: "json" }).$type<string[]>().notNull(),
  exclude: text({ mode: "json" }).$type<string[]>().notNull(),
  pictures: integer({ mode: "boolean" }).notNull(),
  pageLimit: integer().notNull(),
  every: text().$type<Schedule>().notNull(),
});

/** What a sync last read of each file, so that the next can tell that it need not. */
export const sourceFiles = sqliteTable(
  "source_files",
  {
    sourceId: text()
      .notNull()
      .references(() => sources.id, { onDelete: "cascade" }),
    path: text().notNull(),
    /** Known without the bytes: a blob's id, a file's size and times, a page's validators. */
    stamp: text().notNull(),
    /** Of the bytes, for when the stamp has changed and they have not. */
    digest: text().notNull(),
    /** The readers' version and settings. */
    reader: text().notNull(),
    /** The stamp of each file that reading it asked for; null if there was none. */
    includes: text({ mode: "json" }).$type<[path: string, stamp: string | null][]>().notNull(),
    documentIds: text({ mode: "json" }).$type<string[]>().notNull(),
  },
  (table) => [primaryKey({ columns: [table.sourceId, table.path] })],
);
