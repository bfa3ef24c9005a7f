import { act } from "#app/act";
import type { Task, TaskControls } from "#components/run/stopped-task";
import { readEvents } from "#db/runs/events";
import type { Run } from "#lib/domain/run/run";
import { viewOf } from "#lib/domain/run/run-view";

export async function taskOf({ id, brief }: Run): Promise<Task> {
  return { runId: id, view: viewOf(await readEvents(id)), spendingCap: brief.spendingCap };
}

export function taskControls(): TaskControls {
  return {
    resume: act("runs.resume", {}, "runId"),
    cancel: act("runs.cancel", {}, "runId"),
    changeCap: act("runs.changeCap", {}, "runId", "form"),
  };
}
