import Link from "next/link";
import type { ReactNode } from "react";
import { AutoRefresh } from "#components/ui/auto-refresh";
import { Loading } from "#components/ui/loading";
import { Notice } from "#components/ui/notice";
import { Time } from "#components/ui/time";
import type { Run } from "#lib/domain/run/run";

/** How the latest update or fetch is going, or how it ended. */
export function LastUpdate({ run: { articleId, task, status, message, author, createdAt } }: { run: Run }): ReactNode {
  const fetching = task.kind === "refetch";
  if (status === "queued" || status === "running") {
    return (
      <div role="status">
        <Loading>{fetching ? "Fetching web sources…" : "Updating the research…"}</Loading>
        <AutoRefresh seconds={1} />
      </div>
    );
  }
  if (status !== "done") {
    return (
      <Notice tone="bad" role="alert" title={fetching ? "The fetch did not finish" : "The update did not finish"}>
        {message ?? "It was cancelled."} Start it again when the cause is gone.
      </Notice>
    );
  }
  return (
    <Notice role="status" className="wrap-anywhere">
      {message} <bdi>{author}</bdi> asked for this on <Time at={createdAt} />.{" "}
      {!fetching && (
        <Link href={`/articles/${articleId}/history`} className="underline">
          See what changed
        </Link>
      )}
    </Notice>
  );
}
