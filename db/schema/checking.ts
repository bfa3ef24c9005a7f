import { blob, index, integer, real, sqliteTable, text } from "drizzle-orm/sqlite-core";

/** What a model made of a premise and a hypothesis, under a hash of the three. It holds no text. */
export const entailments = sqliteTable("entailments", {
  key: blob({ mode: "buffer" }).primaryKey(),
  entails: real().notNull(),
  contradicts: real().notNull(),
});

/** What verifying made of a statement. It stands for as long as all that it rested on has the hash in `basis`. */
export const verdicts = sqliteTable(
  "verdicts",
  {
    key: blob({ mode: "buffer" }).primaryKey(),
    basis: blob({ mode: "buffer" }).notNull(),
    result: text().notNull(),
    storedAt: integer().notNull(),
  },
  (table) => [index("verdicts_by_age").on(table.storedAt)],
);
