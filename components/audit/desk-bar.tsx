import { type ReactNode, useEffect, useRef, useState } from "react";
import { z } from "zod";
import { BarActions } from "#components/article/bar-actions";
import { useKept } from "#components/kept/use-kept";
import { ActionForm, SubmitButton } from "#components/ui/action-form";
import { Button } from "#components/ui/button";
import { Dialog } from "#components/ui/dialog";
import { TextArea, TextField } from "#components/ui/field";
import { isNameless } from "#lib/domain/accounts/access";
import type { Outcome } from "#lib/domain/problem";
import { REVIEW_LIMITS } from "#lib/domain/review/review";
import { OtherChanges } from "./changes";
import { StateChip } from "./state-chip";
import { Tally } from "./tally";
import type { DeskState } from "./use-desk";
import { useShortcuts } from "./use-shortcuts";

type HandoverProps = {
  articleId: string;
  label: string;
  title: string;
  to: string;
  action: (form: FormData) => Promise<Outcome>;
};

function HandoverButton({ articleId, label, title, to, action }: HandoverProps): ReactNode {
  const [open, setOpen] = useState(false);
  const [note, setNote, forgetNote] = useKept(`handover:${articleId}:${to}`, z.string(), "");
  useShortcuts({ t: () => setOpen(true) });
  async function hand(form: FormData): Promise<Outcome> {
    const outcome = await action(form);
    if (outcome.ok) forgetNote();
    return outcome;
  }
  return (
    <>
      <Button aria-keyshortcuts="T" onClick={() => setOpen(true)}>
        {label}
      </Button>
      <Dialog open={open} onClose={() => setOpen(false)} title={title}>
        <ActionForm action={hand} onDone={() => setOpen(false)} className="space-y-4">
          <TextArea
            name="note"
            label={`Note for the ${to}`}
            hint="Ctrl or ⌘ with Enter sends it."
            maxLength={REVIEW_LIMITS.note}
            value={note}
            onChange={({ target }) => setNote(target.value)}
          />
          <SubmitButton>{title}</SubmitButton>
        </ActionForm>
      </Dialog>
    </>
  );
}

function SignOff({ desk }: { desk: DeskState }): ReactNode {
  const [open, setOpen] = useState(false);
  const content = useRef<HTMLDivElement>(null);
  const { blockers, actions, member, otherChanges } = desk;
  const nameless = isNameless(member);
  const ready = blockers.length === 0;
  const title = `Sign off revision ${desk.revision}`;
  // The list shows what was removed, so with it on the screen the dialog has nothing to add.
  const atOnce = blockers.length === 0 && !nameless && (!desk.selected || otherChanges.length === 0);
  useShortcuts({ s: () => (atOnce ? desk.sendForArticle(actions.signOff) : setOpen(true)) });
  async function sign(form: FormData): Promise<Outcome> {
    const named = nameless ? await actions.setName(form) : null;
    return named?.ok === false ? named : actions.signOff();
  }
  useEffect(() => {
    if (open) content.current?.querySelector<HTMLElement>(ready ? "input, button" : "button")?.focus();
  }, [open, ready]);

  return (
    <>
      <Button
        variant={blockers.length > 0 ? "secondary" : "primary"}
        aria-keyshortcuts="S"
        onClick={() => setOpen(true)}
      >
        {title}
      </Button>
      <Dialog open={open} onClose={() => setOpen(false)} title={blockers.length > 0 ? "Before you can sign" : title}>
        <div ref={content}>
          {blockers.length > 0 ? (
            <ul className="list-disc space-y-1.5 ps-5 marker:text-muted">
              {blockers.map(({ text, sentenceId = null }) => (
                <li key={`${text}${sentenceId}`}>
                  <button
                    type="button"
                    className="link py-0.5 text-start align-top"
                    onClick={() => {
                      setOpen(false);
                      desk.select(sentenceId);
                    }}
                  >
                    {text}
                  </button>
                </li>
              ))}
            </ul>
          ) : (
            <ActionForm action={sign} onDone={() => setOpen(false)} className="space-y-4">
              <p className="text-muted">
                Every flagged or changed sentence is accepted, none is rejected, and you have checked a sentence of each
                section. Your name, the time and the revision are recorded.
              </p>
              <OtherChanges changes={otherChanges} />
              {nameless && (
                <TextField
                  name="name"
                  label="Your name"
                  hint="You are asked once. Change it under Settings, Account."
                  autoComplete="name"
                  required
                />
              )}
              <SubmitButton>{nameless ? "Sign" : `Sign as ${member.name}`}</SubmitButton>
            </ActionForm>
          )}
        </div>
      </Dialog>
    </>
  );
}

export function DeskBar({ desk, articleId }: { desk: DeskState; articleId: string }): ReactNode {
  const { rows, actions } = desk;
  const { state } = desk.review;
  const sends = actions.sendForReview && (state === "draft" || state === "returned");
  return (
    <BarActions>
      <Tally rows={rows} inline />
      <StateChip state={state} stale={rows.some(({ standing }) => standing === "stale")} />
      {sends && actions.sendForReview && (
        <HandoverButton
          articleId={articleId}
          label="Send for review"
          title="Send for review"
          to="reviewer"
          action={actions.sendForReview}
        />
      )}
      {!sends && state !== "returned" && (
        <HandoverButton
          articleId={articleId}
          label="Return"
          title="Return for changes"
          to="writer"
          action={actions.returnForChanges}
        />
      )}
      {state !== "signed" && <SignOff desk={desk} />}
    </BarActions>
  );
}
