"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { z } from "zod";
import { useKept } from "#components/kept/use-kept";
import { StoppedTask, type Task, type TaskControls } from "#components/run/stopped-task";
import { useRun } from "#components/run/use-run";
import { ActionForm, SubmitButton } from "#components/ui/action-form";
import { TextField } from "#components/ui/field";
import { Loading } from "#components/ui/loading";
import type { Citable } from "#lib/domain/editing/citable";
import type { Outcome } from "#lib/domain/problem";
import { BRIEF_LIMITS } from "#lib/domain/run/brief";
import { type Citing, FactList } from "./fact-list";

type Search = Task & { text: string };
export type Searching = {
  /** The person's latest questions, the newest first. */
  searches: Search[];
  ask(text: string): Promise<Outcome>;
};
type Props = { facts: Citable[]; citing: Citing; controls: TaskControls };

function Answer({ search, facts, citing, controls }: Props & { search: Search }): ReactNode {
  const { view, scratch } = useRun(search.runId, search.view);
  const turn = view.interviews[0]?.turns[0];
  const found = facts.filter(({ questionId }) => questionId === turn?.id);
  const declined = turn?.facts?.length === 0;
  const awaited = ["queued", "running", "done"].includes(view.status) && !declined && found.length === 0;
  return (
    <section className="mt-4 border-t pt-3">
      <h2 dir="auto" className="mb-1 font-semibold">
        {search.text}
      </h2>
      <StoppedTask {...search} {...{ view, controls }} title="The search has stopped" />
      {awaited && <Loading>{Object.values(scratch).at(-1)?.note ?? "Searching the sources…"}</Loading>}
      {declined && (
        <p role="status" className="text-muted">
          The sources do not answer this. Try other words, or add a document to the library.
        </p>
      )}
      {found.length > 0 && <FactList label={search.text} facts={found} citing={citing} />}
    </section>
  );
}

export function SearchSources({
  articleId,
  searches,
  ask,
  ...props
}: Searching & Props & { articleId: string }): ReactNode {
  const router = useRouter();
  const [text, setText, forget] = useKept(`question:${articleId}`, z.string(), "");
  function asked(): void {
    forget();
    router.refresh();
  }
  return (
    <>
      <ActionForm action={() => ask(text)} onDone={asked}>
        <TextField
          value={text}
          onChange={({ target }) => setText(target.value)}
          label="Search the sources"
          hint="It joins the research as your question, so a new fact has the same trail as the rest."
          required
          maxLength={BRIEF_LIMITS.note}
        />
        <SubmitButton className="mt-2">Find facts</SubmitButton>
      </ActionForm>
      {searches.map((search) => (
        <Answer key={search.runId} search={search} {...props} />
      ))}
    </>
  );
}
