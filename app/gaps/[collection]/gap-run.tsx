import type { ReactNode } from "react";
import { act } from "#app/act";
import { taskControls, taskOf } from "#app/runs/tasks";
import { StoppedTask } from "#components/run/stopped-task";
import { ActionButton } from "#components/ui/action-button";
import { Card } from "#components/ui/card";
import { Loading, ProgressBar } from "#components/ui/loading";
import { Notice } from "#components/ui/notice";
import { isUnderway, type Run } from "#lib/domain/run/run";
import { plural } from "#lib/domain/text/plural";
import { progressOfGaps } from "#lib/gaps/runs";
import { CostLine } from "../../runs/[id]/calls/cost-line";

/** A run that is under way, or has stopped and can be resumed. */
export async function GapRun({ run, canWrite }: { run: Run; canWrite: boolean }): Promise<ReactNode> {
  const { done, total } = await progressOfGaps(run);
  const count = `${done.toLocaleString("en")} of ${plural(total, "question")}`;
  if (!isUnderway(run.status)) {
    const title = `Stopped after ${count}`;
    if (!canWrite)
      return (
        <Notice tone="warn" title={title}>
          {run.message}
        </Notice>
      );
    return <StoppedTask {...(await taskOf(run))} controls={taskControls()} title={title} />;
  }
  const again = run.task.kind === "gaps" && run.task.questions === "open";
  return (
    <Card className="grid gap-2.5">
      <div className="flex flex-wrap items-center justify-between gap-2">
        <Loading>
          {again ? "Asking again" : "Answering"}: {count}. It goes on if you leave.
        </Loading>
        {canWrite && (
          <ActionButton size="small" action={act("runs.cancel", { runId: run.id })}>
            Cancel
          </ActionButton>
        )}
      </div>
      <ProgressBar label="Questions checked" value={done} max={total} />
      <div className="text-muted text-xs empty:hidden">
        <CostLine run={run} canWrite={canWrite} />
      </div>
    </Card>
  );
}
