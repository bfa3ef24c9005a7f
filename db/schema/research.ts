import { foreignKey, index, integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";
import { passages } from "./library";
import { runReference } from "./runs";

export const personas = sqliteTable(
  "personas",
  { runId: runReference(), id: text().notNull(), name: text().notNull(), focus: text().notNull() },
  (table) => [primaryKey({ columns: [table.runId, table.id] })],
);

export const questions = sqliteTable(
  "questions",
  {
    id: text().primaryKey(),
    runId: runReference(),
    personaId: text().notNull(),
    turn: integer().notNull(),
    text: text().notNull(),
    queries: text({ mode: "json" }).$type<string[]>().notNull(),
    keywords: text({ mode: "json" }).$type<string[][]>().notNull(),
    /** Whether the expert has answered or declined. */
    closed: integer({ mode: "boolean" }).notNull(),
  },
  (table) => [
    index("questions_by_run").on(table.runId, table.personaId),
    foreignKey({ columns: [table.runId, table.personaId], foreignColumns: [personas.runId, personas.id] }).onDelete(
      "cascade",
    ),
  ],
);

export const retrievals = sqliteTable(
  "retrievals",
  {
    questionId: text()
      .notNull()
      .references(() => questions.id, { onDelete: "cascade" }),
    passageId: text()
      .notNull()
      .references(() => passages.id),
    rank: integer().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.questionId, table.passageId] }),
    index("retrievals_by_passage").on(table.passageId),
  ],
);

export const facts = sqliteTable(
  "facts",
  {
    id: text().primaryKey(),
    questionId: text().notNull(),
    passageId: text().notNull(),
    ordinal: integer().notNull(),
    statement: text().notNull(),
    quote: text().notNull(),
    start: integer().notNull(),
    end: integer().notNull(),
  },
  (table) => [
    index("facts_by_retrieval").on(table.questionId, table.passageId),
    index("facts_by_passage").on(table.passageId, table.start, table.end),
    // A fact cannot cite a passage that its question did not retrieve.
    foreignKey({
      columns: [table.questionId, table.passageId],
      foreignColumns: [retrievals.questionId, retrievals.passageId],
    }).onDelete("cascade"),
  ],
);
