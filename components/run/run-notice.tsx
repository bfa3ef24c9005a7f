import type { ReactNode } from "react";
import { ActionButton } from "#components/ui/action-button";
import { Notice } from "#components/ui/notice";
import type { Outcome } from "#lib/domain/problem";
import type { RunView } from "#lib/domain/run/run-view";

/** Why a run has stopped, and how it goes on. `resume` is left out for someone who may not. */
export function RunNotice({ view, resume }: { view: RunView; resume?: () => Promise<Outcome> }): ReactNode {
  const { status, message } = view;
  if (status === "paused" || status === "failed") {
    const actions = resume && (
      <ActionButton variant="primary" action={resume} pendingLabel="Resuming…">
        Resume
      </ActionButton>
    );
    return (
      <Notice
        role="alert"
        tone={status === "paused" ? "warn" : "bad"}
        title={status === "paused" ? "The run is paused" : "The run failed"}
        actions={actions}
        className="mb-3.5"
      >
        <p>{message}</p>
        <p>Finished steps are kept, and resuming does not repeat them.</p>
      </Notice>
    );
  }
  if (status === "cancelled") {
    return (
      <Notice role="status" tone="neutral" className="mb-3.5">
        This run was cancelled. What it had found is kept below.
      </Notice>
    );
  }
  return (
    status === "waiting" && (
      <p role="status" className={resume ? "sr-only" : "mb-3.5 text-muted"}>
        The run is waiting for a writer’s approval.
      </p>
    )
  );
}
