import Link from "next/link";
import type { ReactNode } from "react";
import { act } from "#app/act";
import { StatusChip } from "#components/run/status-chip";
import { ActionButton } from "#components/ui/action-button";
import { Card } from "#components/ui/card";
import { Loading, ProgressBar } from "#components/ui/loading";
import { isUnderway } from "#lib/domain/run/run";
import { plural } from "#lib/domain/text/plural";
import { jobHref, type Verification } from "#lib/domain/verification/job";

function Controls({ job }: { job: Verification }): ReactNode {
  if (isUnderway(job.status))
    return (
      <ActionButton key="cancel" size="small" action={act("runs.cancel", { runId: job.id })}>
        Cancel
      </ActionButton>
    );
  const body = "The pages that it has verified stay. The others have to be handed in again.";
  return (
    <>
      <ActionButton size="small" variant="primary" action={act("verification.resume", { jobId: job.id })}>
        Resume
      </ActionButton>
      <ActionButton
        size="small"
        action={act("verification.discard", { jobId: job.id })}
        confirm={{ title: "Discard the rest of this job?", body, label: "Discard" }}
      >
        Discard
      </ActionButton>
    </>
  );
}

/** A job that is not done. With `linked` it leads to the job's own page. */
export function JobCard({ job, writes, linked }: { job: Verification; writes: boolean; linked?: boolean }): ReactNode {
  const { id, status, title, total, finished, message } = job;
  return (
    <Card className="space-y-2.5">
      <div className="flex flex-wrap items-center gap-2">
        <StatusChip status={status} />
        <p role="status" className="me-auto min-w-0 font-medium">
          {linked && (
            <>
              <Link href={jobHref(id)} prefetch={false} className="link">
                <bdi>{title}</bdi>
              </Link>
              {" · "}
            </>
          )}
          {finished.toLocaleString("en")} of {plural(total, "page")} done
        </p>
        {writes && <Controls job={job} />}
      </div>
      {total > 1 && <ProgressBar label="Pages done" value={finished} max={total} />}
      {isUnderway(status) ? (
        <Loading>
          <bdi className="min-w-0 truncate">{message ?? "Starting…"}</bdi>
        </Loading>
      ) : (
        <p dir="auto" className={status === "cancelled" ? "text-muted" : "text-bad"}>
          {message ?? "Resume goes on from the first page that is not done."}
        </p>
      )}
    </Card>
  );
}
