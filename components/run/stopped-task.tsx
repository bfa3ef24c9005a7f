"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { ActionButton } from "#components/ui/action-button";
import { ActionForm, SubmitButton } from "#components/ui/action-form";
import { TextField } from "#components/ui/field";
import { Notice } from "#components/ui/notice";
import type { Outcome } from "#lib/domain/problem";
import type { RunView } from "#lib/domain/run/run-view";

/** For the small runs that have no page of their own, such as a question or a rewrite. */
export type TaskControls = {
  resume(runId: string): Promise<Outcome>;
  cancel(runId: string): Promise<Outcome>;
  /** Resumes the run too. */
  changeCap(runId: string, form: FormData): Promise<Outcome>;
};

export type Task = { runId: string; view: RunView; spendingCap: number | null };

type Props = Task & { controls: TaskControls; title: string; actions?: ReactNode };

/** Why a task has stopped, with every way on. `actions` takes the place of Resume and Cancel. */
export function StoppedTask({ runId, view, spendingCap, controls, title, actions }: Props): ReactNode {
  const router = useRouter();
  const { status, message } = view;
  if (status === "cancelled") return <p className="text-muted">Cancelled.</p>;
  if (status !== "paused" && status !== "failed") return null;
  const usual = (
    <>
      <ActionButton action={() => controls.resume(runId)}>Resume</ActionButton>
      {status === "paused" && <ActionButton action={() => controls.cancel(runId)}>Cancel</ActionButton>}
    </>
  );
  return (
    <Notice role="alert" tone={status === "paused" ? "warn" : "bad"} title={title} actions={actions ?? usual}>
      <p>{message}</p>
      {status === "paused" && spendingCap !== null && (
        <ActionForm
          action={(form) => controls.changeCap(runId, form)}
          // A dialog around the task stays open, to show how it goes on.
          onDone={() => router.refresh()}
          className="mt-2 flex flex-wrap items-end gap-2"
        >
          <TextField
            label="Spending cap, in dollars"
            placeholder="No cap"
            name="cap"
            type="number"
            min={0}
            step="any"
            defaultValue={spendingCap}
            className="w-44"
          />
          <SubmitButton>Raise the cap and go on</SubmitButton>
        </ActionForm>
      )}
    </Notice>
  );
}
