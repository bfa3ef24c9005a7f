import type { ReactNode } from "react";
import { act } from "#app/act";
import { CostSoFar } from "#components/cost/cost-so-far";
import type { Run } from "#lib/domain/run/run";
import { runCost } from "#lib/models/chat/run-cost";

export async function CostLine({ run, canWrite }: { run: Run; canWrite: boolean }): Promise<ReactNode> {
  if (run.brief.writer !== "model") return null;
  return (
    <CostSoFar
      cost={await runCost(run)}
      changeCap={canWrite ? act("runs.changeCap", { runId: run.id }, "form") : undefined}
    />
  );
}
