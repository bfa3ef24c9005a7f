"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { z } from "zod";
import { useKept } from "#components/kept/use-kept";
import { ActionError } from "#components/ui/action-form";
import { Button } from "#components/ui/button";
import { TextField } from "#components/ui/field";
import { useAction } from "#components/ui/use-action";
import { LONGEST_NOTE, type Right } from "#lib/domain/disagreements/entry";
import type { Outcome } from "#lib/domain/problem";

const CHOICES: [Right, string][] = [
  ["first", "The first is right"],
  ["second", "The second is right"],
  ["both", "Both are right"],
];

type Props = { id: string; settle(right: Right, note: string): Promise<Outcome> };

/** No form element, since Enter in the note must not pick a side. */
export function SettleForm({ id, settle }: Props): ReactNode {
  const router = useRouter();
  const { run, pending, error } = useAction();
  const [note, setNote, forget] = useKept(`settlement:${id}`, z.string(), "");

  function choose(right: Right, button: HTMLElement): void {
    run(
      () => settle(right, note),
      () => {
        forget();
        // The entry is about to leave the list, and would take the keyboard's place with it.
        button.closest("li")?.nextElementSibling?.querySelector<HTMLElement>("h2 a")?.focus({ preventScroll: true });
        router.refresh();
      },
    );
  }

  return (
    <div className="flex flex-wrap items-center gap-2">
      <TextField
        label="Why"
        hideLabel
        placeholder="Why? (optional)"
        maxLength={LONGEST_NOTE}
        value={note}
        onChange={(event) => setNote(event.target.value)}
        className="min-w-0 flex-1 basis-56"
      />
      {CHOICES.map(([right, label]) => (
        <Button
          key={right}
          aria-disabled={pending || undefined}
          onClick={(event) => choose(right, event.currentTarget)}
        >
          {label}
        </Button>
      ))}
      <ActionError error={error} />
    </div>
  );
}
