"use client";

import { type ReactNode, useState } from "react";
import { ArticleBody } from "#components/article/article-body";
import { citationClass } from "#components/article/citation";
import { StoppedTask, type TaskControls } from "#components/run/stopped-task";
import { StreamedText } from "#components/run/streamed-text";
import { useRun } from "#components/run/use-run";
import { ActionButton } from "#components/ui/action-button";
import { Card } from "#components/ui/card";
import { Disclosure } from "#components/ui/disclosure";
import { Checkbox } from "#components/ui/field";
import { Loading } from "#components/ui/loading";
import { Notice } from "#components/ui/notice";
import type { Citable } from "#lib/domain/editing/citable";
import { ownLeftOut, sentencesIn, withOwn } from "#lib/domain/editing/own-sentences";
import type { Outcome } from "#lib/domain/problem";
import { proseMarkdown } from "#lib/domain/prose/prose-markdown";
import { stepKeys } from "#lib/domain/run/events";
import { plural } from "#lib/domain/text/plural";
import { Changes } from "./changes";
import type { Proposal, Rewriting, Waiting } from "./rewrite-section";

type Props = Omit<Rewriting, "proposal"> & {
  proposal: Proposal;
  facts: Citable[];
  /** As in the editor below, by fact id. */
  numbers: Map<string, number>;
  controls: TaskControls;
  waiting: Waiting;
};

export function RewriteProposal({ proposal, facts, numbers, controls, waiting, ...rewriting }: Props): ReactNode {
  const { runId, index, instruction, current, ownIds } = proposal;
  const heading = current[0]?.heading;
  const { view, scratch } = useRun(runId, proposal.view);
  const [withoutOwn, setWithoutOwn] = useState(false);
  const written = view.written[index];
  const making = scratch[stepKeys.section(index)];
  const own = written ? ownLeftOut(current, written.sections, ownIds) : [];
  const result = written && withOwn(written.sections, withoutOwn ? [] : own);
  const [before, after] = [proseMarkdown(current), result && proseMarkdown(result)];

  function citation(factId: string): ReactNode {
    const fact = facts.find(({ id }) => id === factId);
    return (
      <span title={fact?.quote} className={citationClass(fact?.personaId)}>
        {numbers.get(factId) ?? "new"}
      </span>
    );
  }
  // A new run, because resuming this one would read the same reply again.
  async function again(): Promise<Outcome<string>> {
    await rewriting.discard(runId);
    return rewriting.start(rewriting.sections.find((one) => one.heading === heading)?.index ?? index, instruction);
  }
  const tryAgain = (
    <ActionButton action={again} onDone={waiting.open}>
      Try again
    </ActionButton>
  );

  return (
    <Card title={`Rewrite of “${heading}”`} aria-label="Proposed rewrite" className="space-y-3 border-accent">
      <StoppedTask {...proposal} {...{ view, controls }} title="The section was not rewritten" actions={tryAgain} />
      {!written && making?.text && <StreamedText text={making.text} />}
      {!written && !making?.text && ["queued", "running"].includes(view.status) && (
        <Loading>{making?.note ?? "Rewriting…"}</Loading>
      )}
      {result && <ArticleBody compact sections={result} citation={citation} />}
      {own.length > 0 && (
        <Notice
          title={`The rewrite left out ${plural(sentencesIn(own).length, "sentence")} written or changed by hand`}
        >
          {sentencesIn(own).map(({ id, text }) => (
            <p key={id} dir="auto">
              “{text}”
            </p>
          ))}
          <Checkbox
            label="Remove them. Otherwise they stay, at the end of the section."
            checked={withoutOwn}
            onChange={({ target }) => setWithoutOwn(target.checked)}
            className="mt-2"
          />
        </Notice>
      )}
      {written && written.heldBack.length > 0 && (
        <Notice tone="warn" title={`${plural(written.heldBack.length, "sentence")} held back`}>
          {written.heldBack.map(({ text, reason }) => (
            <p key={text} dir="auto">
              “{text}” {reason}
            </p>
          ))}
        </Notice>
      )}
      {written && view.warnings.length > 0 && <Notice tone="warn">{view.warnings.join(" ")}</Notice>}
      {after === before && <Notice role="status">The result is the same as the present text.</Notice>}
      {after && after !== before && (
        <Disclosure summary="Compare with the present text">
          <Changes before={before} after={after} numbered={numbers} />
        </Disclosure>
      )}
      <div className="flex flex-wrap gap-2">
        {after && after !== before && (
          <ActionButton variant="primary" action={() => rewriting.keep(runId, withoutOwn)} onDone={waiting.close}>
            Keep
          </ActionButton>
        )}
        <ActionButton action={() => rewriting.discard(runId)} onDone={waiting.close}>
          Discard
        </ActionButton>
      </div>
    </Card>
  );
}
