"use client";

import { type ReactNode, useState } from "react";
import { Warnings } from "#components/article/warnings";
import { ActionButton } from "#components/ui/action-button";
import { AutoRefresh } from "#components/ui/auto-refresh";
import { ButtonLink } from "#components/ui/button";
import { Chip } from "#components/ui/chip";
import { Page, PageHeader } from "#components/ui/layout/page";
import { Notice } from "#components/ui/notice";
import { Segments } from "#components/ui/segments";
import type { Outcome } from "#lib/domain/problem";
import { factsOf } from "#lib/domain/run/interviews";
import type { Outline } from "#lib/domain/run/outline";
import type { Persona } from "#lib/domain/run/research";
import { isFinal, type Run } from "#lib/domain/run/run";
import { stagesOf } from "#lib/domain/run/run-stages";
import { type RunView, waitingFor } from "#lib/domain/run/run-view";
import { Draft } from "./draft";
import { Elapsed } from "./elapsed";
import { Interviews } from "./interviews";
import { NoEvidence } from "./no-evidence";
import { OutlineCard } from "./outline-card";
import { RunNotice } from "./run-notice";
import { SourcesCard } from "./sources-card";
import { StageBar } from "./stage-bar";
import { StatusChip } from "./status-chip";
import { type Asking, AskQuestion } from "./steering/ask-question";
import { SteerOutline } from "./steering/steer-outline";
import { SteerPersonas } from "./steering/steer-personas";
import { useStop } from "./steering/use-stop";
import { useRun } from "./use-run";

type RunActions = {
  cancel: () => Promise<Outcome>;
  resume: () => Promise<Outcome>;
  approvePersonas: (personas: Omit<Persona, "id">[]) => Promise<Outcome>;
  approveOutline: (outline: Outline) => Promise<Outcome>;
};

type Props = {
  run: Run;
  rendered: RunView;
  /** Its sources, its size and what it has cost. */
  summary: ReactNode;
  asking: Asking;
  /** Null for someone who may only watch. */
  actions: RunActions | null;
};

type Shown = "Interviews" | "Draft";

const CANCEL = {
  title: "Cancel this run?",
  body: "It stops at once and cannot be resumed. What it has found stays on this page.",
  label: "Cancel the run",
};

export function LiveRun({ run, rendered, summary, asking, actions }: Props): ReactNode {
  const { view, scratch, offline } = useRun(run.id, rendered);
  // The page follows the run to its draft, unless someone has started reading the interviews.
  const [chosen, setChosen] = useState<Shown | null>(null);
  const shown = chosen ?? (view.settledOutline ? "Draft" : "Interviews");
  const stay = () => setChosen(shown);

  const { brief } = run;
  const running = view.status === "running";
  const asked = asking.asked.flatMap((question) => question.view.interviews);
  const interviews = [...view.interviews, ...asked];
  const facts = factsOf(interviews);
  const waiting = waitingFor(view);
  const { approvedElsewhere, fromHere } = useStop(view);

  const buttons = (
    <>
      {actions && view.status !== "no-evidence" && <AskQuestion {...asking} inTime={!view.interviewsOver} />}
      {actions && isFinal(view.status) && <ButtonLink href={`/new?from=${run.id}`}>Run again</ButtonLink>}
      {actions && !isFinal(view.status) && (
        <ActionButton action={actions.cancel} confirm={CANCEL}>
          Cancel
        </ActionButton>
      )}
      {view.published && (
        <ButtonLink href={`/articles/${run.articleId}`} variant="primary">
          Read the article
        </ButtonLink>
      )}
    </>
  );

  return (
    <Page width="wide">
      <PageHeader title={brief.topic} description={summary} actions={buttons} />
      {running && brief.writer === "model" && !offline && <AutoRefresh seconds={3} />}
      <StageBar stages={stagesOf(view, brief)} live={running} />
      <div className="mb-3 flex h-8 items-center gap-3 text-muted">
        {view.status !== "no-evidence" && !waiting && (
          <Segments label="Show" options={["Interviews", "Draft"]} value={shown} onChange={setChosen} />
        )}
        <span role="status" className="ms-auto">
          {offline && <Chip tone="warn">Reconnecting…</Chip>}
        </span>
        {view.startedAt && <Elapsed from={view.startedAt} to={view.lastEventAt ?? view.startedAt} ticking={running} />}
        <StatusChip status={view.status} />
      </div>
      <RunNotice view={view} resume={actions?.resume} />
      {actions && approvedElsewhere && (
        <Notice tone="warn" role="status" className="mb-3.5">
          Another tab or person approved the {approvedElsewhere}. Any changes that you made here were not used.
        </Notice>
      )}
      <div className="grid items-start gap-3.5 lg:grid-cols-[minmax(0,1fr)_21rem]">
        <div className="min-w-0">
          {actions && waiting === "personas" && (
            <SteerPersonas runId={run.id} personas={view.personas ?? []} approve={fromHere(actions.approvePersonas)} />
          )}
          {actions && waiting === "outline" && (
            <SteerOutline
              runId={run.id}
              reason={view.outlineReturned}
              outline={view.revisedOutline ?? []}
              facts={facts}
              approve={fromHere(actions.approveOutline)}
            />
          )}
          {view.status === "no-evidence" ? (
            <NoEvidence view={view} runId={run.id} canWrite={actions !== null} />
          ) : (
            <div hidden={actions !== null && waiting === "personas"} onPointerDownCapture={stay} onFocusCapture={stay}>
              {shown === "Draft" ? (
                <Draft view={view} scratch={scratch} facts={facts} />
              ) : (
                <Interviews view={view} scratch={scratch} brief={brief} asked={asked} />
              )}
            </div>
          )}
        </div>
        <div className="min-w-0 space-y-3.5">
          {view.status !== "no-evidence" && (
            <OutlineCard draft={view.draftOutline} revised={view.revisedOutline} settled={view.settledOutline} />
          )}
          <SourcesCard interviews={interviews} />
          <Warnings warnings={view.warnings} />
        </div>
      </div>
    </Page>
  );
}
