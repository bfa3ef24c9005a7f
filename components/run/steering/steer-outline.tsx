"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { z } from "zod";
import { ActionForm, SubmitButton } from "#components/ui/action-form";
import { Button } from "#components/ui/button";
import { Card } from "#components/ui/card";
import { Disclosure } from "#components/ui/disclosure";
import { TextArea, TextField } from "#components/ui/field";
import { Notice } from "#components/ui/notice";
import type { Outcome } from "#lib/domain/problem";
import { BRIEF_LIMITS } from "#lib/domain/run/brief";
import { linesOf } from "#lib/domain/run/brief-form";
import type { FoundFact } from "#lib/domain/run/interviews";
import type { Outline } from "#lib/domain/run/outline";
import { plural } from "#lib/domain/text/plural";
import { SourceChip } from "../source-chip";
import { useRows } from "./use-rows";

const draftSchema = z.object({
  heading: z.string(),
  scope: z.string(),
  subheadings: z.string(),
  factIds: z.array(z.string()),
});
type Draft = z.infer<typeof draftSchema>;

type Props = {
  runId: string;
  /** Why the run has come back to the outline, if it has. */
  reason: string | null;
  outline: Outline;
  facts: Map<string, FoundFact>;
  approve: (outline: Outline) => Promise<Outcome>;
};

export function SteerOutline({ runId, reason, outline, facts, approve }: Props): ReactNode {
  const router = useRouter();
  const { rows, add, change, remove, move, reset } = useRows(
    `outline:${runId}`,
    draftSchema,
    outline.map((section) => ({ ...section, subheadings: section.subheadings.join("\n") })),
  );
  function approved(): void {
    reset();
    router.refresh();
  }
  return (
    <Card aria-labelledby="steer" className="mb-3.5 border-accent sm:p-5">
      <h2 id="steer" className="font-semibold font-serif text-xl">
        Is this the right outline?
      </h2>
      <p className="mt-1 text-muted">
        These sections will be written, in this order. One that has no facts yet is researched first.
      </p>
      {reason && (
        <Notice tone="warn" role="alert" className="mt-3">
          {reason}
        </Notice>
      )}
      <ActionForm
        action={() => approve(rows.map((row) => ({ ...row, subheadings: linesOf(row.subheadings) })))}
        onDone={approved}
      >
        <ol className="my-3 divide-y">
          {rows.map((row, index) => (
            <li key={row.key}>
              <fieldset aria-label={`Section ${index + 1}`} className="min-w-0 pt-3">
                <div className="flex flex-wrap items-center gap-1">
                  <TextField
                    label="Heading"
                    hideLabel
                    placeholder="Heading"
                    required
                    maxLength={BRIEF_LIMITS.topic}
                    autoFocus={row.key >= outline.length}
                    value={row.heading}
                    onChange={(event) => change(row.key, { heading: event.target.value })}
                    className="me-2 flex-1 font-serif max-sm:basis-full text-base"
                  />
                  <Button
                    variant="quiet"
                    aria-label="Move up"
                    aria-disabled={index === 0}
                    onClick={() => move(row.key, -1)}
                  >
                    ↑
                  </Button>
                  <Button
                    variant="quiet"
                    aria-label="Move down"
                    aria-disabled={row === rows.at(-1)}
                    onClick={() => move(row.key, 1)}
                  >
                    ↓
                  </Button>
                  <Button variant="quiet" disabled={rows.length === 1} onClick={() => remove(row.key)}>
                    Remove
                  </Button>
                </div>
                <SectionDetails section={row} facts={facts} onChange={(fields) => change(row.key, fields)} />
              </fieldset>
            </li>
          ))}
        </ol>
        <div className="flex flex-wrap gap-2">
          <Button
            disabled={rows.length >= BRIEF_LIMITS.ownSections}
            onClick={() => add({ heading: "", scope: "", subheadings: "", factIds: [] })}
          >
            Add a section
          </Button>
          <Button variant="quiet" onClick={reset}>
            Undo my changes
          </Button>
          <SubmitButton className="sm:ms-auto">Write {plural(rows.length, "section")}</SubmitButton>
        </div>
      </ActionForm>
    </Card>
  );
}

type DetailsProps = { section: Draft; facts: Props["facts"]; onChange: (change: Partial<Draft>) => void };

function SectionDetails({ section: { scope, subheadings, factIds }, facts, onChange }: DetailsProps): ReactNode {
  const evidence = factIds.length ? plural(factIds.length, "fact") : "No facts yet: it will be researched";
  const summary = [evidence, ...linesOf(subheadings)].join(" · ");
  return (
    <Disclosure summary={<span className="text-muted">{summary}</span>}>
      <div className="grid gap-3 sm:grid-cols-2">
        <TextArea
          label="What belongs in it"
          maxLength={BRIEF_LIMITS.note}
          value={scope}
          onChange={(event) => onChange({ scope: event.target.value })}
        />
        <TextArea
          label="Subheadings, one a line"
          value={subheadings}
          onChange={(event) => onChange({ subheadings: event.target.value })}
        />
      </div>
      <ul className="mt-3 list-disc space-y-1 ps-5 font-serif text-base marker:text-muted">
        {factIds
          .flatMap((id) => facts.get(id) ?? [])
          .map((found) => (
            <li key={found.fact.id} dir="auto">
              {found.fact.statement}
              <SourceChip {...found} />
            </li>
          ))}
      </ul>
    </Disclosure>
  );
}
