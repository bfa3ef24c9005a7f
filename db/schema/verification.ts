import { sql } from "drizzle-orm";
import { blob, index, integer, primaryKey, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import type { Finding } from "#lib/domain/checking/verdict";
import type { SentenceResult } from "#lib/domain/review/audit-rows";
import type { PassageRange } from "#lib/domain/review/stale";
import { articleReference } from "./articles";
import { runReference } from "./runs";

const request = () => ({
  name: text().notNull(),
  fromCollectionId: text().notNull(),
  collectionId: text().notNull(),
  contradictionsOnly: integer({ mode: "boolean" }).notNull(),
});

/** What a run has to verify. `bytes` is a new file and `citations` the one beside it. Both are dropped when the run ends. */
export const jobPages = sqliteTable(
  "job_pages",
  {
    runId: runReference(),
    position: integer().notNull(),
    ...request(),
    bytes: blob({ mode: "buffer" }),
    citations: blob({ mode: "buffer" }),
  },
  (table) => [primaryKey({ columns: [table.runId, table.position] })],
);

/** Marks a row of `articles` as someone's page. It has revisions and a review like an article, but no research. */
export const verifiedPages = sqliteTable(
  "verified_pages",
  {
    articleId: articleReference().primaryKey(),
    ...request(),
    documentId: text(),
    /** When its text was handed in, so that a job that is resumed late cannot bring back an older one. */
    givenAt: integer().notNull(),
    verifiedAt: integer().notNull(),
    /** The collection as it was then. */
    sourcesState: text().notNull(),
    /** These two are kept for verifying it again. They follow what lists read, so that those do not read them. */
    bytes: blob({ mode: "buffer" }),
    citations: blob({ mode: "buffer" }),
    /** What was left out of the page or of its evidence. */
    warnings: text({ mode: "json" }).$type<string[]>().notNull().default([]),
  },
  (table) => [uniqueIndex("verified_pages_by_name").on(table.collectionId, table.fromCollectionId, table.name)],
);

/** The last result for each sentence that claims something. */
export const verifiedSentences = sqliteTable(
  "verified_sentences",
  {
    articleId: articleReference(),
    sentenceId: text().notNull(),
    line: integer(),
    dismissalKey: text(),
    flags: text({ mode: "json" }).$type<SentenceResult["flags"]>().notNull(),
    finding: text({ mode: "json" }).$type<Finding>().notNull(),
    quotes: text({ mode: "json" }).$type<PassageRange[]>().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.articleId, table.sentenceId] }),
    index("flagged_sentences").on(table.articleId).where(sql`dismissal_key is not null`),
  ],
);
