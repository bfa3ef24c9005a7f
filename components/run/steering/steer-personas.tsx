"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { z } from "zod";
import { ActionForm, SubmitButton } from "#components/ui/action-form";
import { Button } from "#components/ui/button";
import { Card } from "#components/ui/card";
import { TextField } from "#components/ui/field";
import { PersonaBadge } from "#components/ui/persona";
import type { Outcome } from "#lib/domain/problem";
import { BRIEF_LIMITS } from "#lib/domain/run/brief";
import { BASIC_FACT_WRITER, type Persona } from "#lib/domain/run/research";
import { useRows } from "./use-rows";

const draftSchema = z.object({ name: z.string(), focus: z.string() });

type Props = { runId: string; personas: Persona[]; approve: (personas: Omit<Persona, "id">[]) => Promise<Outcome> };

export function SteerPersonas({ runId, personas, approve }: Props): ReactNode {
  const router = useRouter();
  const proposed = personas.filter(({ id }) => id !== BASIC_FACT_WRITER.id).map(({ name, focus }) => ({ name, focus }));
  const { rows, add, change, remove, reset } = useRows(`personas:${runId}`, draftSchema, proposed);
  function approved(): void {
    reset();
    router.refresh();
  }
  return (
    <Card aria-labelledby="steer" className="mb-3.5 border-accent sm:p-5">
      <h2 id="steer" className="font-semibold font-serif text-xl">
        Who should ask the questions?
      </h2>
      <p className="mt-1 text-muted">
        Each persona interviews the expert from its own angle. The basic fact writer always takes part.
      </p>
      <ActionForm action={() => approve(rows)} onDone={approved}>
        <ol className="my-3 divide-y">
          {rows.map(({ key, name, focus }, index) => (
            <li key={key}>
              <fieldset aria-label={`Persona ${index + 1}`} className="flex min-w-0 flex-wrap items-end gap-3 py-3">
                <span className="pb-1">
                  <PersonaBadge persona={{ id: `p${index + 1}`, name }} />
                </span>
                <TextField
                  label="Name"
                  required
                  maxLength={BRIEF_LIMITS.topic}
                  autoFocus={key >= proposed.length}
                  value={name}
                  onChange={(event) => change(key, { name: event.target.value })}
                  className="flex-1 basis-44"
                />
                <TextField
                  label="Focus"
                  maxLength={BRIEF_LIMITS.note}
                  value={focus}
                  onChange={(event) => change(key, { focus: event.target.value })}
                  className="flex-2 basis-56"
                />
                <Button variant="quiet" onClick={() => remove(key)}>
                  Remove
                </Button>
              </fieldset>
            </li>
          ))}
        </ol>
        <div className="flex flex-wrap gap-2">
          <Button disabled={rows.length >= BRIEF_LIMITS.perspectives} onClick={() => add({ name: "", focus: "" })}>
            Add a persona
          </Button>
          <Button variant="quiet" onClick={reset}>
            Undo my changes
          </Button>
          <SubmitButton className="sm:ms-auto">Start the interviews</SubmitButton>
        </div>
      </ActionForm>
    </Card>
  );
}
