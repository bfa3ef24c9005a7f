import { integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { SourceChange } from "#lib/domain/review/stale";
import { passages } from "./library";

/** The last comparison of some quoted words with a later version of their document, shared by all who quote them. */
export const comparisons = sqliteTable(
  "comparisons",
  {
    passageId: text()
      .notNull()
      .references(() => passages.id, { onDelete: "cascade" }),
    start: integer().notNull(),
    end: integer().notNull(),
    /** The version that they were compared with; empty if the document had been removed. */
    comparedWith: text().notNull(),
    /** Null: the words still stand. */
    change: text({ mode: "json" }).$type<SourceChange>(),
    /** New words beside them were guessed at, and still wait for the model. */
    provisional: integer({ mode: "boolean" }).notNull().default(false),
  },
  (table) => [primaryKey({ columns: [table.passageId, table.start, table.end] })],
);
