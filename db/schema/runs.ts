import { customType, index, integer, primaryKey, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import type { Scratch } from "#lib/domain/run/events";
import type { RunStatus, Task } from "#lib/domain/run/run";
import { storedBrief, storedEvent } from "#lib/domain/run/stored";

const parsedJson = <Data>(fromDriver: (text: string) => Data) =>
  customType<{ data: Data; driverData: string }>({ dataType: () => "text", toDriver: JSON.stringify, fromDriver })();

export const runs = sqliteTable(
  "runs",
  {
    id: text().primaryKey(),
    articleId: text().notNull(),
    task: text({ mode: "json" }).$type<Task>().notNull(),
    brief: parsedJson(storedBrief).notNull(),
    author: text().notNull(),
    status: text().$type<RunStatus>().notNull(),
    message: text(),
    attempt: integer().notNull(),
    leasedUntil: integer().notNull(),
    /** Sent with the form, so that a second click finds the first click's run. */
    requestKey: text().unique(),
    /** As planned when the run was made, since the plan for a brief differs from release to release. */
    plannedCalls: integer().notNull().default(0),
    createdAt: integer().notNull(),
  },
  (table) => [index("runs_by_article").on(table.articleId), index("runs_by_status").on(table.status, table.createdAt)],
);

/** A column for a row that lives and dies with its run. */
export const runReference = () =>
  text()
    .notNull()
    .references(() => runs.id, { onDelete: "cascade" });

export const events = sqliteTable(
  "events",
  {
    runId: runReference(),
    seq: integer().notNull(),
    step: text(),
    at: integer().notNull(),
    event: parsedJson(storedEvent).notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.runId, table.seq] }),
    uniqueIndex("events_by_step").on(table.runId, table.step),
  ],
);

export const scratch = sqliteTable("scratch", {
  runId: runReference().primaryKey(),
  steps: text({ mode: "json" }).$type<Scratch["steps"]>().notNull(),
});
