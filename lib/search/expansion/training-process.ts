import { constants, setPriority } from "node:os";
import { recordTraining } from "#db/search/expanders";
import { messageOf } from "#lib/domain/problem";
import type { Run } from "#lib/domain/run/run";
import { trainExpander } from "./train";

const REPORT_MS = 500;

process.on("disconnect", () => process.exit());

process.once("message", async (run: Run & { task: { kind: "train" } }) => {
  // Runs and requests come first. The models that this process starts inherit its priority.
  if (run.task.background) setPriority(constants.priority.PRIORITY_LOW);
  let reportedAt = 0;
  const outcome = await trainExpander(run.articleId, run.task.loss, (report) => {
    if (Date.now() - reportedAt < REPORT_MS) return;
    reportedAt = Date.now();
    recordTraining(run, { report }).catch(() => {});
  }).catch((error) => void process.send?.(messageOf(error), () => process.exit(1)));
  if (!outcome) return;
  await recordTraining(run, { ...outcome, status: outcome.policy ? "kept" : "discarded" });
  process.exit();
});
