import { inArray, sql } from "drizzle-orm";
import { db, transaction } from "#db/client";
import { insertEvent } from "#db/runs/events";
import { insertRun, runsUnder } from "#db/runs/runs";
import { runs } from "#db/schema/runs";
import { briefSchema } from "#lib/domain/run/brief";
import { isUnderway, type Run } from "#lib/domain/run/run";

// The collection's id alone stands for its expander's training.
const subjectOf = (collectionId: string) => `disagreements-${collectionId}`;

const newestFirst = (collectionId: string) => runsUnder(subjectOf(collectionId)).orderBy(sql`rowid desc`).all();

/** The runs whose findings count: the latest, and until that is done, the one before it. */
export async function comparisonRuns(collectionId: string): Promise<Run[]> {
  const all = newestFirst(collectionId);
  return all.slice(0, all[0]?.status === "done" ? 1 : 2);
}

/** Gives the id of a run that is under way: a new one, or the last one if that had not finished. */
export async function queueComparison(collectionId: string, author: string): Promise<string> {
  return transaction(() => {
    const [latest, ...earlier] = newestFirst(collectionId);
    if (latest && latest.status !== "done") {
      if (!isUnderway(latest.status))
        insertEvent(latest, null, { type: "status.changed", status: "queued", message: null });
      return latest.id;
    }
    const outdated = earlier.map(({ id }) => id);
    db().delete(runs).where(inArray(runs.id, outdated)).run();
    const brief = briefSchema.parse({ topic: "Disagreements", collectionIds: [collectionId] });
    const task = { kind: "disagreements" as const, collectionId };
    return insertRun({ task, articleId: subjectOf(collectionId), author, brief }).id;
  });
}
