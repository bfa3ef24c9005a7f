import { sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { SourceChange } from "#lib/domain/stale";
import { facts } from "./research";

/** The last comparison of a fact with a later version of its document, so that lists need not make it again. */
export const comparisons = sqliteTable("comparisons", {
  factId: text()
    .primaryKey()
    .references(() => facts.id, { onDelete: "cascade" }),
  /** The version that it was compared with; empty if the document had been removed. */
  comparedWith: text().notNull(),
  /** Null: the words still stand. */
  change: text({ mode: "json" }).$type<SourceChange>(),
});
