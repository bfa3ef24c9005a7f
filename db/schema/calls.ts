import { index, integer, real, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { CallKind, CallStatus, Job } from "#lib/domain/models/call";
import { runReference } from "./runs";

/** The long texts come after what a summary holds, so that SQLite can sum the figures without reading them. */
export const calls = sqliteTable(
  "calls",
  {
    id: integer().primaryKey({ autoIncrement: true }),
    runId: runReference(),
    step: text().notNull(),
    job: text().$type<Job>().notNull(),
    kind: text().$type<CallKind>().notNull(),
    status: text().$type<CallStatus>().notNull(),
    model: text().notNull(),
    server: text().notNull(),
    cutOff: integer({ mode: "boolean" }).notNull(),
    error: text(),
    inputTokens: integer().notNull(),
    outputTokens: integer().notNull(),
    estimated: integer({ mode: "boolean" }).notNull(),
    cost: real(),
    startedAt: integer().notNull(),
    milliseconds: integer(),
    instructions: text().notNull(),
    input: text().notNull(),
    schema: text({ mode: "json" }).$type<object>(),
    reply: text().notNull(),
    cacheReadTokens: integer().notNull().default(0),
  },
  (table) => [index("calls_by_step").on(table.runId, table.step)],
);
