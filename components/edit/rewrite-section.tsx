"use client";

import { usePathname, useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { ArticleBody } from "#components/article/article-body";
import { citationClass } from "#components/article/citation";
import { RunNotice } from "#components/run/run-notice";
import { StreamedText } from "#components/run/streamed-text";
import { useRun } from "#components/run/use-run";
import { ActionButton } from "#components/ui/action-button";
import { ActionForm, SubmitButton } from "#components/ui/action-form";
import { Card } from "#components/ui/card";
import { Disclosure } from "#components/ui/disclosure";
import { Select, TextArea } from "#components/ui/field";
import { Loading } from "#components/ui/loading";
import { Notice } from "#components/ui/notice";
import type { Citable } from "#lib/domain/editing/citable";
import type { Outcome } from "#lib/domain/problem";
import { proseMarkdown } from "#lib/domain/prose/prose-markdown";
import { BRIEF_LIMITS } from "#lib/domain/run/brief";
import { stepKeys } from "#lib/domain/run/events";
import type { RunView } from "#lib/domain/run/run-view";
import { plural } from "#lib/domain/text/plural";
import { Changes } from "./changes";

/** `current` is the section's Markdown when the rewrite began. */
type Proposal = { runId: string; index: number; heading: string; current: string; view: RunView };

export type Rewriting = {
  sections: { index: number; heading: string }[];
  quoting: boolean;
  proposal: Proposal | null;
  /** Gives the run's id. */
  start(index: number, instruction: string): Promise<Outcome<string>>;
  keep(runId: string): Promise<Outcome<number>>;
  discard(runId: string): Promise<Outcome>;
};

export function RewriteForm({ sections, quoting, proposal, start, dirty }: Rewriting & { dirty: boolean }): ReactNode {
  const router = useRouter();
  const path = usePathname();
  if (sections.length === 0) return <p className="text-muted">The article has no section with a heading yet.</p>;
  const blocked = proposal ? "Keep or discard the rewrite above the text first." : dirty && "Save your changes first.";
  return (
    // The run's id goes in the address, so that a reload finds the proposal again.
    <ActionForm
      action={(form) => start(Number(form.get("index")), String(form.get("instruction")))}
      onDone={(runId) => router.replace(`${path}?rewrite=${runId}`)}
      className="space-y-3"
    >
      <Select name="index" label="Section">
        {sections.map(({ index, heading }) => (
          <option key={index} value={index}>
            {heading}
          </option>
        ))}
      </Select>
      <TextArea
        name="instruction"
        label="Instruction"
        maxLength={BRIEF_LIMITS.note}
        hint={
          quoting
            ? "The quoting writer cannot reword. Name a subject, and it chooses the section’s facts again with that in mind."
            : "Such as “shorter, and as numbered steps”. It costs one model call, under the same evidence rules."
        }
      />
      <SubmitButton disabled={Boolean(blocked)}>Rewrite the section</SubmitButton>
      {blocked && <p className="text-muted text-xs">{blocked}</p>}
    </ActionForm>
  );
}

type ProposalProps = Pick<Rewriting, "keep" | "discard"> & {
  proposal: Proposal;
  facts: Citable[];
  /** As in the editor below, by fact id. */
  numbers: Map<string, number>;
  resume(runId: string): Promise<Outcome>;
};

export function RewriteProposal({ proposal, facts, numbers, keep, discard, resume }: ProposalProps): ReactNode {
  const { runId, index, heading, current } = proposal;
  const router = useRouter();
  const path = usePathname();
  const { view, scratch } = useRun(runId, proposal.view);
  const written = view.written[index];
  const making = scratch[stepKeys.section(index)];
  const proposed = written && proseMarkdown(written.sections);
  function citation(factId: string): ReactNode {
    const fact = facts.find(({ id }) => id === factId);
    return (
      <span title={fact?.quote} className={citationClass(fact?.personaId)}>
        {numbers.get(factId) ?? "new"}
      </span>
    );
  }
  function close(): void {
    router.replace(path, { scroll: false });
    router.refresh();
  }

  return (
    <Card title={`Rewrite of “${heading}”`} aria-label="Proposed rewrite" className="space-y-3 border-accent">
      <RunNotice view={view} resume={() => resume(runId)} />
      {!written && making?.text && <StreamedText text={making.text} />}
      {!written && !making?.text && ["queued", "running"].includes(view.status) && (
        <Loading>{making?.note ?? "Rewriting…"}</Loading>
      )}
      {written && <ArticleBody compact sections={written.sections} citation={citation} />}
      {written && written.heldBack.length > 0 && (
        <Notice tone="warn" title={`${plural(written.heldBack.length, "sentence")} held back`}>
          {written.heldBack.map(({ text, reason }) => (
            <p key={text} dir="auto">
              “{text}” {reason}
            </p>
          ))}
        </Notice>
      )}
      {proposed === current && <Notice role="status">The result is the same as the present text.</Notice>}
      {proposed && proposed !== current && (
        <Disclosure summary="Compare with the present text">
          <Changes before={current} after={proposed} numbered={numbers} />
        </Disclosure>
      )}
      <div className="flex flex-wrap gap-2">
        {proposed && proposed !== current && (
          <ActionButton variant="primary" action={() => keep(runId)} onDone={close}>
            Keep
          </ActionButton>
        )}
        <ActionButton action={() => discard(runId)} onDone={close}>
          Discard
        </ActionButton>
      </div>
    </Card>
  );
}
