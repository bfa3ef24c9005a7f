import { listCalls } from "#db/runs/calls";
import { sumUsage } from "#lib/domain/models/call";
import { estimateOf, type RunCost, spentByStage } from "#lib/domain/models/cost";
import type { Run } from "#lib/domain/run/run";
import { configuredModels } from "./settings";

/** The estimate is at today's prices; each call keeps the cost that it had when it was made. */
export async function runCost({ id, status, task, brief }: Run): Promise<RunCost> {
  const calls = await listCalls([id]);
  return {
    runId: id,
    status,
    estimate: task.kind === "article" ? estimateOf(brief, await configuredModels().catch(() => null)) : null,
    spent: spentByStage(calls),
    usage: sumUsage(calls),
    spendingCap: brief.spendingCap,
  };
}
