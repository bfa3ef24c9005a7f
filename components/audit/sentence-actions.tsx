import { type ReactNode, useRef, useState } from "react";
import { Button } from "#components/ui/button";
import { Kbd } from "#components/ui/chip";
import { TextField } from "#components/ui/field";
import type { AuditRow } from "#lib/domain/review/audit-rows";
import { sourceWords } from "#lib/domain/review/mend";
import { REVIEW_LIMITS } from "#lib/domain/review/review";
import type { Evidence } from "#lib/domain/run/research";
import { RewordDialog } from "./reword-dialog";
import type { DeskState } from "./use-desk";
import { useShortcuts } from "./use-shortcuts";
import type { Unsent } from "./use-unsent";

type Props = { desk: DeskState; row: AuditRow; evidence: Evidence[]; unsent: Unsent };

export function SentenceActions({ desk, row, evidence, unsent }: Props): ReactNode {
  const { actions, decide, send, select } = desk;
  const { writer } = actions;
  const sentenceId = row.sentence.id;
  const note = useRef<HTMLInputElement>(null);
  const [rewording, setRewording] = useState(false);
  const stale = row.standing === "stale";
  const decides = desk.mayDecide(row);
  const bound = !decides && !stale;
  const draft = unsent.all[sentenceId]?.note ?? "";
  const sending = useRef("");
  const noteLabel = bound ? "Reply to the reviewer" : "Note for the writer";

  function saveNote(): void {
    // Switching to another window, to look something up, is not the end of the note.
    if (!draft.trim() || !document.hasFocus() || sending.current === draft) return;
    sending.current = draft;
    send(async () => {
      const outcome = await actions.comment(sentenceId, draft).finally(() => {
        sending.current = "";
      });
      if (outcome.ok) unsent.sent(row.sentence, "note", draft);
      return outcome;
    });
  }

  function mend(): { label: string; act: () => void } | undefined {
    if (stale) return writer ? { label: "Update research", act: () => send(writer.updateResearch) } : undefined;
    if (!sourceWords(row, evidence)) return undefined;
    const wording = { sentenceId, text: null };
    return writer
      ? { label: "Use the source’s words", act: () => send(() => writer.reword(wording), select) }
      : { label: "Suggest source’s words", act: () => send(() => actions.suggestWording(wording)) };
  }
  const main = mend();

  useShortcuts({
    a: decides ? () => decide("accepted") : undefined,
    r: decides ? () => decide("rejected") : undefined,
    u: row.decision && !bound ? () => decide(null) : undefined,
    c: () => note.current?.focus(),
    e: () => setRewording(true),
    w: main?.act,
  });

  return (
    <>
      <div className="flex gap-2">
        <TextField
          ref={note}
          label={noteLabel}
          hideLabel
          placeholder={`${noteLabel} (C)`}
          className="flex-1"
          maxLength={REVIEW_LIMITS.note}
          enterKeyHint="send"
          autoComplete="off"
          value={draft}
          onChange={(event) => unsent.set(row.sentence, { note: event.target.value })}
          onBlur={saveNote}
          onKeyDown={(event) => {
            if (["Enter", "Escape"].includes(event.key) && !event.nativeEvent.isComposing) event.currentTarget.blur();
          }}
        />
        <Button aria-keyshortcuts="E" className="px-2.5!" onClick={() => setRewording(true)}>
          {writer ? "Reword" : "Suggest"} <Kbd>E</Kbd>
        </Button>
      </div>
      <div className="flex flex-wrap items-center gap-2 [&>button]:px-2">
        {decides && (
          <>
            <Button aria-keyshortcuts="A" onClick={() => decide("accepted")}>
              Accept <Kbd>A</Kbd>
            </Button>
            <Button aria-keyshortcuts="R" onClick={() => decide("rejected")}>
              Reject <Kbd>R</Kbd>
            </Button>
          </>
        )}
        {stale && !writer && (
          <p className="text-muted">A writer must update the research. Return the article to them.</p>
        )}
        {bound && (
          <p className="text-muted">
            The rejection stands until a reviewer has seen your answer. Reply or reword, then send it for review.
          </p>
        )}
        {main && (
          <Button variant="primary" aria-keyshortcuts="W" className="grow" onClick={main.act}>
            {main.label} <Kbd>W</Kbd>
          </Button>
        )}
      </div>
      <RewordDialog
        unsent={unsent}
        desk={desk}
        row={row}
        evidence={evidence}
        open={rewording}
        onClose={() => setRewording(false)}
      />
    </>
  );
}
