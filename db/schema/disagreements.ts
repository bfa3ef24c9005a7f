import { integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { Pair } from "#lib/domain/disagreements/entry";
import { collections } from "./library";

/** What a person decided about two sentences that disagree. */
export const settlements = sqliteTable(
  "settlements",
  {
    collectionId: text()
      .notNull()
      .references(() => collections.id),
    /** The dismissal key of both sentences. */
    key: text().notNull(),
    /** Kept here too, since an article's check may have found a pair that no run has. */
    pair: text({ mode: "json" }).$type<Pair>().notNull(),
    /** The dismissal key of the sentence that is right. Null: both are. */
    rightKey: text(),
    note: text().notNull(),
    name: text().notNull(),
    at: integer().notNull(),
  },
  (table) => [primaryKey({ columns: [table.collectionId, table.key] })],
);
