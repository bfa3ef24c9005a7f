"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";
import { CostEstimate } from "#components/cost/cost-estimate";
import { ActionForm, SubmitButton } from "#components/ui/action-form";
import { Card } from "#components/ui/card";
import { TextArea, TextField } from "#components/ui/field";
import { useInBrowser } from "#components/ui/use-in-browser";
import { newId } from "#lib/domain/ids";
import type { Models } from "#lib/domain/models/model-settings";
import type { Outcome } from "#lib/domain/problem";
import { BRIEF_LIMITS, type Brief } from "#lib/domain/run/brief";
import { briefSoFar } from "#lib/domain/run/brief-form";
import { plural } from "#lib/domain/text/plural";
import { field } from "./brief-field";
import { Knobs } from "./knobs";
import { type SourceChoices, Sources } from "./sources";
import { WriterChoice } from "./writer-choice";

export type BriefFormProps = {
  initial: Brief;
  models: Models | null;
  choices: SourceChoices;
  /** Gives the new run's id. */
  start: (form: FormData, requestKey: string) => Promise<Outcome<string>>;
};

type Props = BriefFormProps & { onTyped(form: HTMLFormElement): void; onStarted(): void };

export function BriefForm({ initial, models, choices, start, onTyped, onStarted }: Props): ReactNode {
  const router = useRouter();
  // Sending one brief twice gives one run; a changed brief is another request.
  const [{ brief, requestKey }, setTyped] = useState(() => ({ brief: initial, requestKey: newId() }));
  const fields = useRef<HTMLFormElement>(null);
  const read = (form: HTMLFormElement) => setTyped({ brief: briefSoFar(new FormData(form)), requestKey: newId() });
  // Choosing the model writer enables more fields, which the form gives up only once they have been rendered.
  const modelWriter = brief.writer === "model";
  const reread = useEffectEvent(() => fields.current && read(fields.current));
  const unlocked = useInBrowser();
  useEffect(() => {
    if (modelWriter && unlocked) reread();
  }, [modelWriter, unlocked]);
  return (
    <ActionForm
      ref={fields}
      action={(form) => start(form, requestKey)}
      onDone={(runId) => {
        onStarted();
        router.push(`/runs/${runId}`);
      }}
      onChange={({ currentTarget }) => {
        read(currentTarget);
        onTyped(currentTarget);
      }}
      // The browser cannot point at a wrong value inside a folded group, and would refuse in silence.
      onInvalidCapture={({ target }) => (target as Element).closest("details")?.setAttribute("open", "")}
      // A browser that restored the fields on Back would leave the estimate showing another brief's cost.
      autoComplete="off"
      className="grid items-start gap-3.5 lg:grid-cols-[minmax(0,1fr)_20rem]"
    >
      <div className="min-w-0 space-y-3.5">
        <Card className="space-y-4 sm:p-5">
          <TextField
            {...field("topic")}
            required
            autoFocus
            defaultValue={initial.topic}
            placeholder="What happens to your account when you cancel"
            className="[&_input]:py-2 [&_input]:font-serif [&_input]:text-xl"
          />
          <TextArea
            {...field("purpose")}
            rows={Math.min(8, Math.max(2, initial.purpose.split("\n").length))}
            maxLength={BRIEF_LIMITS.note}
            defaultValue={initial.purpose}
            hint="Optional. Who reads it, and what do they want to do? It steers the questions and what is kept."
          />
        </Card>
        <Sources initial={initial} brief={brief} choices={choices} />
        <Knobs initial={initial} brief={brief} />
      </div>
      <Card className="space-y-4 sm:p-5 lg:sticky lg:top-4">
        <WriterChoice initial={initial} models={models} />
        <div className="border-t pt-4">
          {brief.writer === "model" ? (
            <CostEstimate brief={brief} models={models} />
          ) : (
            <p>
              <strong className="font-semibold">No model calls</strong>, so it costs nothing. Up to{" "}
              {plural((brief.perspectives + 1) * brief.turns, "question")} will be asked.
            </p>
          )}
        </div>
        <SubmitButton pendingLabel="Starting…" className="w-full">
          Start the research
        </SubmitButton>
      </Card>
    </ActionForm>
  );
}
