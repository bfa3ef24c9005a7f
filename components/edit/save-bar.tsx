"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { z } from "zod";
import { useKept } from "#components/kept/use-kept";
import { ActionError } from "#components/ui/action-form";
import { Button } from "#components/ui/button";
import { Dialog } from "#components/ui/dialog";
import { TextField } from "#components/ui/field";
import { useAction } from "#components/ui/use-action";
import { type Base, DRAFT_LIMITS, type Edit } from "#lib/domain/editing/draft";
import type { Outcome } from "#lib/domain/problem";
import { Changes } from "./changes";
import type { Drafting } from "./use-draft";

type Props = {
  articleId: string;
  drafting: Drafting;
  latest: Base;
  save(edit: Edit): Promise<Outcome<number>>;
  /** What the checker has made of the saved text. */
  checks: ReactNode;
  children: ReactNode;
};

export function SaveBar({ articleId, drafting, latest, save, checks, children }: Props): ReactNode {
  const { base, draft, dirty } = drafting;
  const router = useRouter();
  const { run, pending, error } = useAction();
  const [note, setNote, forgetNote] = useKept(`revision-note:${articleId}`, z.string(), "");
  const [comparing, setComparing] = useState(false);
  const behind = latest.number > base.number;

  async function send(): Promise<Outcome<number | null>> {
    const outcome = await save({ ...draft, after: base.number, note });
    // The refresh that follows brings the other person's revision, and with it the offer to merge.
    return !outcome.ok && outcome.code === "conflict" ? { ok: true, value: null } : outcome;
  }
  function submit(): void {
    setComparing(false);
    if (!dirty || behind) return;
    run(send, (number) => {
      if (number !== null) {
        drafting.saved({ ...draft, number });
        forgetNote();
      }
      router.refresh();
    });
  }
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    if (event.key !== "s" || !(event.metaKey || event.ctrlKey)) return;
    event.preventDefault();
    submit();
  });
  useEffect(() => {
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);

  function discard(): void {
    setComparing(false);
    forgetNote();
    drafting.replace(behind ? latest : base, behind ? latest : base);
  }

  return (
    <div className="sticky top-0 z-10 flex flex-wrap items-center gap-2 bg-paper py-2">
      <Button variant="primary" aria-disabled={!dirty || behind || pending} onClick={submit}>
        {pending ? "Saving…" : "Save"}
      </Button>
      {children}
      <Button variant="quiet" disabled={!dirty} onClick={() => setComparing(true)}>
        Changes
      </Button>
      <p role="status" className="ms-auto text-muted text-xs">
        {dirty ? (
          "Unsaved changes"
        ) : (
          <>
            Saved as revision {base.number}. {checks}
          </>
        )}
      </p>
      {dirty && <ActionError error={error} />}
      <Dialog wide open={comparing} onClose={() => setComparing(false)} title="Your unsaved changes">
        <TextField
          label="Note for the history (optional)"
          maxLength={DRAFT_LIMITS.note}
          value={note}
          onChange={({ target }) => setNote(target.value)}
          className="mb-4"
        />
        {draft.title !== base.title && <p className="mb-3">The title becomes “{draft.title}”.</p>}
        <Changes before={base.markdown} after={draft.markdown} />
        <div className="mt-4 flex justify-between gap-2">
          <Button variant="primary" disabled={behind} onClick={submit}>
            Save these changes
          </Button>
          <Button variant="danger" onClick={discard}>
            Discard them
          </Button>
        </div>
      </Dialog>
    </div>
  );
}
