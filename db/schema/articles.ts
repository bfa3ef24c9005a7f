import { index, integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { HeldBack, Section } from "#lib/domain/article/body";
import type { Finding } from "#lib/domain/checking/verdict";
import { facts } from "./research";
import { runReference } from "./runs";

export const articles = sqliteTable(
  "articles",
  {
    id: text().primaryKey(),
    runId: runReference(),
    /** These three repeat the latest revision's, so that lists need not read revisions. */
    revision: integer().notNull(),
    title: text().notNull(),
    savedAt: integer().notNull(),
    archived: integer({ mode: "boolean" }).notNull(),
  },
  (table) => [index("articles_by_time").on(table.archived, table.savedAt), index("articles_by_run").on(table.runId)],
);

/** A column for a row that lives and dies with its article. */
export const articleReference = () =>
  text()
    .notNull()
    .references(() => articles.id, { onDelete: "cascade" });

export const revisions = sqliteTable(
  "revisions",
  {
    articleId: articleReference(),
    number: integer().notNull(),
    title: text().notNull(),
    author: text().notNull(),
    note: text().notNull(),
    savedAt: integer().notNull(),
    sections: text({ mode: "json" }).$type<Section[]>().notNull(),
    heldBack: text({ mode: "json" }).$type<HeldBack[]>().notNull(),
  },
  (table) => [primaryKey({ columns: [table.articleId, table.number] })],
);

/** The facts that an article's latest revision cites. */
export const citations = sqliteTable(
  "citations",
  {
    articleId: articleReference(),
    factId: text()
      .notNull()
      .references(() => facts.id, { onDelete: "cascade" }),
  },
  (table) => [primaryKey({ columns: [table.articleId, table.factId] }), index("citations_by_fact").on(table.factId)],
);

export const findings = sqliteTable(
  "findings",
  {
    articleId: articleReference(),
    sentenceId: text().notNull(),
    finding: text({ mode: "json" }).$type<Finding>().notNull(),
  },
  (table) => [primaryKey({ columns: [table.articleId, table.sentenceId] })],
);
