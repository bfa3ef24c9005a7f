"use client";

import { type ReactNode, useState } from "react";
import { z } from "zod";
import { useKept } from "#components/kept/use-kept";
import { Button } from "#components/ui/button";
import { Notice } from "#components/ui/notice";
import { useInBrowser } from "#components/ui/use-in-browser";
import { briefAsTyped } from "#lib/domain/run/brief-form";
import { BriefForm, type BriefFormProps } from "./brief-form";

const entriesSchema = z.array(z.tuple([z.string(), z.string()]));
type Entries = z.infer<typeof entriesSchema>;

/** Unlike `FormData`, with the fields that are switched off for now. */
function entriesOf(form: HTMLFormElement): Entries {
  const fields = [...form.querySelectorAll<HTMLInputElement>("[name]")];
  const filled = fields.filter(({ type, checked }) => checked || (type !== "checkbox" && type !== "radio"));
  return filled.map(({ name, value }) => [name, value]);
}

/** The form, opened on what was last typed into it and never sent. `from` is the run, answer or gap that it began from. */
export function KeptBrief({ from = "", ...form }: BriefFormProps & { from?: string }): ReactNode {
  const [kept, keep, forget] = useKept<Entries | null>(`brief:${from}`, entriesSchema, null);
  const [restored, setRestored] = useState<Entries | null>();
  if (useInBrowser() && restored === undefined && kept) setRestored(kept);

  const typed = restored && briefAsTyped(restored);
  const initial = typed && {
    ...typed,
    writer: form.models ? typed.writer : "quoting",
    web: typed.web && form.choices.web !== null,
  };
  function changed(fields: HTMLFormElement): void {
    setRestored(restored ?? null);
    keep(entriesOf(fields));
  }
  function startAfresh(): void {
    forget();
    setRestored(null);
  }
  return (
    <>
      {restored && (
        <Notice role="status" actions={<Button onClick={startAfresh}>Start afresh</Button>}>
          This is the brief that you were typing.
        </Notice>
      )}
      <BriefForm
        key={String(Boolean(restored))}
        {...form}
        initial={initial ?? form.initial}
        onTyped={changed}
        onStarted={forget}
      />
    </>
  );
}
