import { askedQuestions } from "#db/answers/asked-questions";
import { countChecked, gapRuns, gapRunsId, lastAddition } from "#db/answers/gap-runs";
import { listCollections } from "#db/library/collections";
import { createRun } from "#db/runs/runs";
import { type GapsTask, isDue, listOf } from "#lib/domain/gaps/due";
import { Problem } from "#lib/domain/problem";
import { type Brief, briefSchema } from "#lib/domain/run/brief";
import { isUnderway, type Run } from "#lib/domain/run/run";

/** A sync or an upload adds its documents one by one, and should be over before the questions are asked again. */
const QUIET_MS = 15_000;

type Request = Omit<GapsTask, "kind"> & Partial<Pick<Brief, "writer" | "spendingCap">> & { author: string };

/** Asking twice gives the run that is already under way. */
export async function queueGaps({ collectionId, questions, author, ...choices }: Request): Promise<Run> {
  const task = { kind: "gaps", collectionId, questions } as const;
  const brief = briefSchema.parse({ ...choices, topic: "Gaps", collectionIds: [collectionId] });
  const underway = (await gapRuns(collectionId)).find(
    (run) =>
      isUnderway(run.status) && run.brief.writer === brief.writer && JSON.stringify(run.task) === JSON.stringify(task),
  );
  if (underway && underway.brief.spendingCap !== brief.spendingCap)
    throw new Problem(
      "conflict",
      "These questions are being answered under another spending cap. Cancel that run first.",
    );
  return underway ?? createRun({ task, brief, author, articleId: gapRunsId(collectionId) });
}

export async function progressOfGaps({ id, task, createdAt }: Run): Promise<{ done: number; total: number }> {
  const done = await countChecked(id);
  if (task.kind !== "gaps") return { done, total: done };
  const asked = await askedQuestions(task.collectionId, listOf(task));
  return { done, total: done + asked.filter((one) => isDue(one, task.questions, createdAt)).length };
}

/**
 * Asks open questions again where a collection has changed. Always with the quoting writer: nobody chose to spend.
 * `settled` remembers, by collection, the last change that was dealt with.
 */
export async function queueDueGaps(settled: Map<string, number>, now = Date.now()): Promise<void> {
  for (const { id } of await listCollections()) {
    const changedAt = await lastAddition(id);
    if (changedAt > now - QUIET_MS || settled.get(id) === changedAt) continue;
    // One that a person cancelled is not started again until the next change.
    const isCovered = ({ task, status, createdAt }: Run) =>
      isUnderway(status) || (task.kind === "gaps" && task.questions === "open" && createdAt > changedAt);
    if ((await gapRuns(id)).some(isCovered)) continue;
    if ((await askedQuestions(id)).some((question) => isDue(question, "open", changedAt)))
      await queueGaps({ collectionId: id, questions: "open", author: "Schedule" });
    settled.set(id, changedAt);
  }
}
