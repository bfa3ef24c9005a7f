import { blob, real, sqliteTable } from "drizzle-orm/sqlite-core";

/** What a model made of a premise and a hypothesis, under a hash of the three. It holds no text. */
export const entailments = sqliteTable("entailments", {
  key: blob({ mode: "buffer" }).primaryKey(),
  entails: real().notNull(),
  contradicts: real().notNull(),
});
