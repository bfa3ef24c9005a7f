import type { ReactNode } from "react";
import { ActionButton } from "#components/ui/action-button";
import { AutoRefresh } from "#components/ui/auto-refresh";
import { ProgressBar } from "#components/ui/loading";
import { Notice } from "#components/ui/notice";
import { Time } from "#components/ui/time";
import type { Comparison } from "#lib/domain/disagreements/entry";
import type { Outcome } from "#lib/domain/problem";
import { isUnderway } from "#lib/domain/run/run";
import { plural } from "#lib/domain/text/plural";

type Props = Comparison & { compare(): Promise<Outcome<unknown>>; stop(): Promise<Outcome> };

/** How far the list can be relied on, with the one thing to do about it. */
export function ComparisonNotice({ run, documents, compared, compare, stop }: Props): ReactNode {
  if (!run) return null;
  const sofar = `${compared} of ${plural(documents, "document")} compared.`;
  if (isUnderway(run.status))
    return (
      <Notice role="status" actions={<ActionButton action={stop}>Cancel</ActionButton>}>
        <p className="mb-2">
          {run.status === "queued" ? "Waiting to start." : sofar} You can settle what has been found, or leave this
          page.
        </p>
        <ProgressBar label="Documents compared" value={compared} max={documents} />
        <AutoRefresh />
      </Notice>
    );
  if (run.status !== "done")
    return (
      <Notice
        role="status"
        tone={run.status === "failed" ? "bad" : "warn"}
        title={`The comparison ${run.status === "cancelled" ? "was cancelled" : "has stopped"}`}
        actions={<ActionButton action={compare}>Resume</ActionButton>}
      >
        {sofar} {run.message}
      </Notice>
    );
  const changed = documents - compared;
  return (
    <Notice
      role="status"
      tone={changed ? "warn" : "neutral"}
      actions={<ActionButton action={compare}>Compare again</ActionButton>}
    >
      {changed
        ? `${plural(changed, "document")} added or changed since `
        : `${plural(documents, "document")} compared on `}
      <Time at={run.at} />.
    </Notice>
  );
}
