import Link from "next/link";
import type { ReactNode } from "react";
import { ActionButton } from "#components/ui/action-button";
import { AutoRefresh } from "#components/ui/auto-refresh";
import { Card } from "#components/ui/card";
import { Chip, type Tone } from "#components/ui/chip";
import { Disclosure } from "#components/ui/disclosure";
import { Loading } from "#components/ui/loading";
import { Notice } from "#components/ui/notice";
import { Time } from "#components/ui/time";
import type { AddStatus } from "#lib/domain/library/library";
import {
  changedAnything,
  describeSource,
  isUnderway,
  type SourceStatus,
  type Sync,
  type SyncReport,
  summariseSync,
} from "#lib/domain/library/source";
import type { Outcome } from "#lib/domain/problem";
import { plural } from "#lib/domain/text/plural";
import { KIND_NAMES, SCHEDULE_LABELS } from "./labels";

type Action = () => Promise<Outcome<unknown>>;
type Props = {
  source: SourceStatus;
  /** For a writer. */
  actions?: { sync: Action; takeOver: Action; stop: Action };
  settings?: ReactNode;
};

const STATUSES: Record<AddStatus, [string, Tone]> = {
  conflict: ["Name taken", "warn"],
  refused: ["Not read", "bad"],
  changed: ["Changed", "info"],
  gone: ["Retired", "warn"],
  added: ["New", "good"],
  skipped: ["Skipped", "neutral"],
  unchanged: ["Unchanged", "neutral"],
};

function Report({ at, report, open }: { at: number; report: SyncReport; open?: boolean }): ReactNode {
  const summary = (
    <>
      <Time at={at} />: {summariseSync(report)}
    </>
  );
  if (report.results.length + report.notes.length === 0) return <p className="py-2 ps-4">{summary}</p>;
  return (
    <Disclosure summary={summary} open={open}>
      {report.notes.map((note) => (
        <p key={note} className="wrap-anywhere mb-2 ps-4 text-muted">
          {note}
        </p>
      ))}
      <ul className="grid max-h-72 gap-1.5 overflow-y-auto ps-4">
        {report.results.map(({ origin, status, documentId, message }) => (
          <li key={`${status} ${origin}`} className="grid grid-cols-[5.5rem_minmax(0,1fr)] items-baseline gap-2">
            <Chip tone={STATUSES[status][1]} className="justify-self-start">
              {STATUSES[status][0]}
            </Chip>
            <p className="wrap-anywhere">
              {documentId ? (
                <Link
                  href={`/library/documents/${documentId}${status === "changed" ? "/changes" : ""}`}
                  prefetch={false}
                  className="link"
                >
                  <bdi>{origin}</bdi>
                </Link>
              ) : (
                <bdi>{origin}</bdi>
              )}
              {message && <span className="text-muted"> {message}</span>}
            </p>
          </li>
        ))}
      </ul>
    </Disclosure>
  );
}

function Latest({ sync, takeOver }: { sync: Sync; takeOver?: Action }): ReactNode {
  const { status, at, message, report } = sync;
  if (isUnderway(sync)) {
    return (
      <div className="wrap-anywhere py-2">
        <Loading>{status === "queued" ? "Waiting to sync" : `Syncing${message ? `: ${message}` : ""}`}</Loading>
        <AutoRefresh seconds={1} />
      </div>
    );
  }
  if (!report) {
    const title = (
      <>
        <Time at={at} />: the sync {status === "cancelled" ? "was stopped" : "failed"}, and retired nothing.
      </>
    );
    return (
      <Notice tone={status === "cancelled" ? "neutral" : "bad"} className="wrap-anywhere my-2" title={title}>
        {message}
      </Notice>
    );
  }
  const { conflict, refused, changed, gone } = report.counts;
  return (
    <>
      <Report at={at} report={report} open={Boolean(conflict || refused || changed || gone || report.notes.length)} />
      {conflict && (
        <Notice
          tone="warn"
          className="mb-2"
          actions={takeOver && <ActionButton action={takeOver}>Replace</ActionButton>}
        >
          {plural(conflict, "name")} taken by documents from elsewhere. Replace makes this source's files their new
          versions. To keep both, connect it to another collection.
        </Notice>
      )}
    </>
  );
}

export function SourceCard({ source, actions, settings }: Props): ReactNode {
  const [latest, ...earlier] = source.syncs;
  const facts = [
    plural(source.documents, "document"),
    SCHEDULE_LABELS[source.every],
    source.include.length > 0 && `Only ${source.include.join(", ")}`,
    source.exclude.length > 0 && `Without ${source.exclude.join(", ")}`,
  ];
  const reports = earlier.flatMap(({ runId, at, report }) =>
    report && changedAnything(report) ? <Report key={runId} at={at} report={report} /> : [],
  );
  return (
    <Card
      aria-label={`Source ${describeSource(source)}`}
      className="mb-5"
      title={`Connected: ${KIND_NAMES[source.kind]}`}
      aside={
        <div className="flex flex-wrap items-center gap-2">
          {actions && (
            <ActionButton size="small" action={isUnderway(latest) ? actions.stop : actions.sync}>
              {isUnderway(latest) ? "Stop" : "Sync now"}
            </ActionButton>
          )}
          {settings}
        </div>
      }
    >
      <p className="wrap-anywhere font-medium">{describeSource(source)}</p>
      <p className="wrap-anywhere text-muted text-xs">{facts.filter(Boolean).join(" · ")}</p>
      {latest ? <Latest sync={latest} takeOver={actions?.takeOver} /> : <p className="py-2">Not synced yet.</p>}
      {reports.length > 0 && (
        <Disclosure summary="Earlier changes" className="text-muted">
          <div className="ps-4 text-ink">{reports}</div>
        </Disclosure>
      )}
    </Card>
  );
}
