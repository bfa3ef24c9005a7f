import { index, integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { Sentence } from "#lib/domain/article/body";
import type { Choice, Decision, ReviewState } from "#lib/domain/review/review";
import { articleReference } from "./articles";

const stamp = () => ({ name: text().notNull(), at: integer().notNull(), revision: integer().notNull() });

export const decisions = sqliteTable(
  "decisions",
  {
    articleId: articleReference(),
    sentenceId: text().notNull(),
    choice: text().$type<Choice>().notNull(),
    memberId: text().notNull(),
    bulk: integer({ mode: "boolean" }).notNull(),
    seen: text({ mode: "json" }).$type<string[]>().notNull(),
    carried: text({ mode: "json" }).$type<Decision["carried"]>(),
    ...stamp(),
  },
  (table) => [primaryKey({ columns: [table.articleId, table.sentenceId] })],
);

export const comments = sqliteTable(
  "comments",
  {
    id: text().primaryKey(),
    articleId: articleReference(),
    sentenceId: text().notNull(),
    sentence: text().notNull(),
    text: text().notNull(),
    suggestion: text({ mode: "json" }).$type<Sentence[]>(),
    ...stamp(),
  },
  (table) => [index("comments_by_article").on(table.articleId)],
);

/** Rows are only ever added. An article's state follows from its last one. */
export const handovers = sqliteTable(
  "handovers",
  {
    row: integer().primaryKey({ autoIncrement: true }),
    articleId: articleReference(),
    state: text().$type<ReviewState>().notNull(),
    note: text().notNull(),
    ...stamp(),
  },
  (table) => [index("handovers_by_article").on(table.articleId, table.row, table.state, table.revision)],
);
