"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { z } from "zod";
import { useKept } from "#components/kept/use-kept";
import { ActionForm, SubmitButton } from "#components/ui/action-form";
import { AutoRefresh } from "#components/ui/auto-refresh";
import { Button } from "#components/ui/button";
import { Eyebrow } from "#components/ui/card";
import { Dialog } from "#components/ui/dialog";
import { TextField } from "#components/ui/field";
import { Loading } from "#components/ui/loading";
import type { Outcome } from "#lib/domain/problem";
import { BRIEF_LIMITS } from "#lib/domain/run/brief";
import { Answer } from "../answer";
import { StoppedTask, type Task, type TaskControls } from "../stopped-task";
import { useRun } from "../use-run";

export type AskedQuestion = Task & { text: string };

export type Asking = {
  articleId: string;
  asked: AskedQuestion[];
  suggestions: string[];
  ask: (text: string) => Promise<Outcome>;
  controls: TaskControls;
};

/** `inTime` says whether the facts can still reach the first draft. */
export function AskQuestion({
  articleId,
  asked,
  suggestions,
  ask,
  controls,
  inTime,
}: Asking & { inTime: boolean }): ReactNode {
  const router = useRouter();
  const [open, setOpen] = useState(false);
  const [text, setText, forget] = useKept(`question:${articleId}`, z.string(), "");
  const shown = asked.filter(
    (question) => question === asked.at(-1) || !["done", "cancelled"].includes(question.view.status),
  );
  const underway = asked.some(({ view }) => view.status === "queued" || view.status === "running");

  function show(isOpen: boolean): void {
    setOpen(isOpen);
    router.refresh();
  }
  function asking(): void {
    forget();
    router.refresh();
  }

  return (
    <>
      <Button onClick={() => show(true)}>Ask a question</Button>
      {underway && !open && <AutoRefresh />}
      <Dialog wide open={open} onClose={() => show(false)} title="Ask the expert">
        <p className="mb-3 text-muted">
          The expert answers only from this article’s sources, and its facts join the research under your name.{" "}
          {inTime ? "Those found before the interviews end go into the draft." : "You can cite them when you edit."}
        </p>
        <ActionForm action={() => ask(text)} onDone={asking} className="flex flex-wrap items-end gap-x-2">
          <TextField
            label="Your question"
            required
            maxLength={BRIEF_LIMITS.note}
            value={text}
            onChange={(event) => setText(event.target.value)}
            className="flex-1"
          />
          <SubmitButton>Ask</SubmitButton>
        </ActionForm>
        {shown.toReversed().map((question) => (
          <LiveQuestion key={question.runId} {...question} controls={controls} />
        ))}
        {suggestions.length > 0 && (
          <>
            <Eyebrow as="h3" className="mt-5 mb-2">
              Found by the searches, and never used
            </Eyebrow>
            <ul aria-label="Suggested questions" className="flex flex-wrap gap-1.5">
              {suggestions.map((suggestion) => (
                <li key={suggestion}>
                  <Button size="small" dir="auto" className="py-1 text-start" onClick={() => setText(suggestion)}>
                    {suggestion}
                  </Button>
                </li>
              ))}
            </ul>
          </>
        )}
      </Dialog>
    </>
  );
}

function LiveQuestion({
  runId,
  text,
  view: rendered,
  spendingCap,
  controls,
}: AskedQuestion & Pick<Asking, "controls">): ReactNode {
  const { view, scratch } = useRun(runId, rendered);
  const [interview] = view.interviews;
  const [turn] = interview?.turns ?? [];
  const making = Object.values(scratch).at(-1);
  const live = view.status === "running" || view.status === "queued";
  return (
    <section aria-label={text} className="persona-person mt-4 space-y-2 rounded-lg border p-3">
      <h3 dir="auto" className="font-semibold">
        {text}
      </h3>
      {interview && turn && <Answer turn={turn} persona={interview.persona} live={live} making={making} />}
      {!turn && live && <Loading>{making?.note ?? "Choosing what to search for…"}</Loading>}
      <StoppedTask {...{ runId, view, spendingCap, controls }} title="The question has stopped" />
      <p role="status" className="sr-only">
        {turn?.facts && (turn.facts.length ? "Answered." : "Declined.")}
      </p>
    </section>
  );
}
