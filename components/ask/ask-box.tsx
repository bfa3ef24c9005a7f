"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, type SubmitEvent, useEffect, useRef, useState, useTransition } from "react";
import { z } from "zod";
import { useKept } from "#components/kept/use-kept";
import { ActionError } from "#components/ui/action-form";
import { Button, buttonClass } from "#components/ui/button";
import { Eyebrow } from "#components/ui/card";
import { Checkbox, Select, TextField } from "#components/ui/field";
import { Loading } from "#components/ui/loading";
import { ScriptedButton } from "#components/ui/scripted-button";
import { BRIEF_LIMITS } from "#lib/domain/run/brief";
import { sendQuestion } from "./send-question";

type Props = {
  /** The likeliest first. With only one, there is no choice to show. */
  collections: string[];
  /** The language model that this member may spend money on, if any. */
  model: string | null;
  /** Asks this question again, in place of one that is typed. */
  again?: string;
};

export function AskBox({ collections, model, again = "" }: Props): ReactNode {
  const router = useRouter();
  const [question, setQuestion, forgetQuestion] = useKept(
    (again && `question:${again}`.slice(0, 99)) || "question",
    z.string(),
    again,
  );
  const [chosen, choose] = useKept("question-collection", z.string(), "");
  const [withModel, setWithModel] = useKept("question-model", z.boolean(), false);
  const [progress, setProgress] = useState<{ note: string; draft?: string } | null>(null);
  const [error, setError] = useState<string | null>(null);
  const [opening, startOpening] = useTransition();
  const asking = useRef<AbortController>(null);
  useEffect(() => () => asking.current?.abort(), []);

  const collection = collections.includes(chosen) ? chosen : (collections[0] ?? "");
  const busy = progress !== null || opening;

  async function ask(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    if (busy) return;
    asking.current = new AbortController();
    const { signal } = asking.current;
    setError(null);
    setProgress({ note: "Reading the sources…" });
    const outcome = await sendQuestion(
      { question, collection, writer: model && withModel ? "model" : "quoting" },
      (line) => setProgress((now) => now && { ...now, ...line }),
      signal,
    );
    setProgress(null);
    if (signal.aborted) return;
    if (!outcome.ok) return setError(outcome.message);
    forgetQuestion();
    startOpening(() => router.push(`/answers/${outcome.value}`));
  }

  return (
    <form aria-label="Ask the library" method="post" onSubmit={ask} className="min-w-0">
      <div className="flex flex-wrap gap-2">
        <TextField
          label="Your question"
          hideLabel
          required
          autoComplete="off"
          maxLength={BRIEF_LIMITS.note}
          placeholder="Ask a question, get a cited answer"
          value={question}
          onChange={(event) => setQuestion(event.target.value)}
          className={collections.length > 1 ? "flex-1 basis-72" : "flex-1"}
        />
        {collections.length > 1 && (
          <Select
            label="Collection to ask"
            hideLabel
            value={collection}
            onChange={(event) => choose(event.target.value)}
            className="max-sm:flex-1 sm:max-w-52"
          >
            {collections.map((name) => (
              <option key={name} value={name}>
                {name}
              </option>
            ))}
          </Select>
        )}
        <ScriptedButton type="submit" aria-disabled={busy || undefined} className={buttonClass({ variant: "primary" })}>
          Ask
        </ScriptedButton>
      </div>
      {model && (
        <Checkbox
          label={`Answer in its own words with ${model}, which can cost money`}
          checked={withModel}
          onChange={(event) => setWithModel(event.target.checked)}
          className="mt-2 text-muted"
        />
      )}
      <div role="status" className="not-empty:mt-3 flex items-center gap-3">
        {busy && <Loading>{progress?.note ?? "Opening the answer…"}</Loading>}
        {progress && (
          <Button variant="quiet" size="small" onClick={() => asking.current?.abort()}>
            Stop
          </Button>
        )}
      </div>
      {progress?.draft && (
        <div className="mt-2">
          <Eyebrow>Not checked yet</Eyebrow>
          <p dir="auto" className="mt-1 whitespace-pre-line font-serif text-lg text-muted">
            {progress.draft}
          </p>
        </div>
      )}
      <ActionError error={error} />
    </form>
  );
}
