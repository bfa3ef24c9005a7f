import { type ReactNode, useEffect, useRef, useState } from "react";
import { BarActions } from "#components/article/bar-actions";
import { ActionForm, SubmitButton } from "#components/ui/action-form";
import { Button } from "#components/ui/button";
import { Dialog, DialogButton } from "#components/ui/dialog";
import { TextArea } from "#components/ui/field";
import type { Outcome } from "#lib/domain/problem";
import { REVIEW_LIMITS } from "#lib/domain/review/review";
import { signOffBlockers } from "#lib/domain/review/sign-off";
import { StateChip } from "./state-chip";
import { Tally } from "./tally";
import type { DeskState } from "./use-desk";
import { useShortcuts } from "./use-shortcuts";

type HandoverProps = { label: string; title: string; to: string; action: (form: FormData) => Promise<Outcome> };

function HandoverButton({ label, title, to, action }: HandoverProps): ReactNode {
  return (
    <DialogButton label={label} title={title}>
      <ActionForm action={action} className="space-y-4">
        <TextArea name="note" label={`Note for the ${to}`} maxLength={REVIEW_LIMITS.note} />
        <SubmitButton>{title}</SubmitButton>
      </ActionForm>
    </DialogButton>
  );
}

function SignOff({ desk }: { desk: DeskState }): ReactNode {
  const [open, setOpen] = useState(false);
  const content = useRef<HTMLDivElement>(null);
  const blockers = signOffBlockers(desk.rows, desk.member.id);
  const title = `Sign off revision ${desk.revision}`;
  useShortcuts({ s: () => setOpen(true) });
  useEffect(() => {
    if (open) content.current?.querySelector("button")?.focus();
  }, [open]);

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
            <ActionForm action={() => desk.actions.signOff()} onDone={() => setOpen(false)} className="space-y-4">
              <p className="text-muted">
                Every flagged sentence is accepted, none is rejected, and you have checked a sentence of each section.
                Your name, the time and the revision are recorded.
              </p>
              <SubmitButton>Sign as {desk.member.name}</SubmitButton>
            </ActionForm>
          )}
        </div>
      </Dialog>
    </>
  );
}

export function DeskBar({ desk }: { desk: DeskState }): ReactNode {
  const { rows, actions } = desk;
  const { state } = desk.review;
  const sends = actions.writer && (state === "draft" || state === "returned");
  return (
    <BarActions>
      <Tally rows={rows} inline />
      <StateChip state={state} stale={rows.some(({ standing }) => standing === "stale")} />
      {sends && actions.writer && (
        <HandoverButton
          label="Send for review"
          title="Send for review"
          to="reviewer"
          action={actions.writer.sendForReview}
        />
      )}
      {!sends && state !== "returned" && (
        <HandoverButton label="Return" title="Return for changes" to="writer" action={actions.returnForChanges} />
      )}
      {state !== "signed" && <SignOff desk={desk} />}
    </BarActions>
  );
}
