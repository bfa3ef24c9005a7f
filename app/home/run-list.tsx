import type { ReactNode } from "react";
import { act } from "#app/act";
import { Row, Rows } from "#components/home/rows";
import { StatusChip } from "#components/run/status-chip";
import { ActionButton } from "#components/ui/action-button";
import { Time } from "#components/ui/time";
import { isFinal, type Run } from "#lib/domain/run/run";

export function RunList({ label, runs, canWrite }: { label: string; runs: Run[]; canWrite: boolean }): ReactNode {
  return (
    <Rows label={label}>
      {runs.map(({ id, articleId, brief, author, createdAt, status, message }) => {
        const confirm = {
          title: "Delete this run?",
          body: `The research on “${brief.topic}” is deleted for good.`,
          label: "Delete the run",
        };
        const detail = (
          <>
            <bdi>{author}</bdi> · <Time at={createdAt} />
            {(status === "paused" || status === "failed") && message && ` · ${message}`}
          </>
        );
        const discard = canWrite && isFinal(status) && (
          <ActionButton variant="quiet" size="small" action={act("runs.discard", { articleId })} confirm={confirm}>
            Delete
          </ActionButton>
        );
        return (
          <Row
            key={id}
            href={`/runs/${id}`}
            title={brief.topic}
            detail={detail}
            chips={<StatusChip status={status} />}
            actions={discard}
          />
        );
      })}
    </Rows>
  );
}
