import type { ReactNode } from "react";
import { ActionButton } from "#components/ui/action-button";
import { ActionForm, SubmitButton } from "#components/ui/action-form";
import { Eyebrow } from "#components/ui/card";
import { Dialog } from "#components/ui/dialog";
import { TextArea } from "#components/ui/field";
import type { Outcome } from "#lib/domain/problem";
import type { AuditRow } from "#lib/domain/review/audit-rows";
import { REVIEW_LIMITS } from "#lib/domain/review/review";
import type { Evidence } from "#lib/domain/run/research";
import type { DeskState } from "./use-desk";
import type { Unsent } from "./use-unsent";

type Props = {
  desk: DeskState;
  row: AuditRow;
  evidence: Evidence[];
  unsent: Unsent;
  open: boolean;
  onClose: () => void;
};

/** A writer's new wording is saved as a revision; anyone else's is kept as a suggestion. */
export function RewordDialog({ desk, row: { sentence, result }, evidence, unsent, open, onClose }: Props): ReactNode {
  const { writer, suggestWording } = desk.actions;

  async function save(form: FormData): Promise<Outcome<string | null>> {
    const wording = { sentenceId: sentence.id, text: String(form.get("wording")).replaceAll("\r\n", "\n") };
    const outcome = await (writer?.reword ?? suggestWording)(wording);
    if (!outcome.ok) return outcome;
    unsent.set(sentence, { wording: "" });
    return { ok: true, value: writer ? (outcome.value ?? null) : sentence.id };
  }
  function finish(sentenceId: string | null): void {
    onClose();
    desk.select(sentenceId);
  }

  return (
    <Dialog open={open} onClose={onClose} title={writer ? "Reword the sentence" : "Suggest wording"}>
      <ActionForm action={save} onDone={finish} className="space-y-4">
        {evidence.map(({ fact }) => (
          <div key={fact.id}>
            <Eyebrow>The source says</Eyebrow>
            <blockquote dir="auto" className="mt-1 whitespace-pre-line font-serif text-base">
              {fact.quote}
            </blockquote>
          </div>
        ))}
        <TextArea
          name="wording"
          label="New wording"
          hint={
            result
              ? "Plain text, kept as a note for whoever changes the page."
              : "Plain text. It keeps the sentence’s citations, and is checked against them."
          }
          rows={4}
          required
          maxLength={REVIEW_LIMITS.wording}
          defaultValue={unsent.all[sentence.id]?.wording || sentence.text}
          onChange={({ target }) =>
            unsent.set(sentence, { wording: target.value === sentence.text ? "" : target.value })
          }
        />
        <div className="flex flex-wrap justify-between gap-2">
          <SubmitButton>{writer ? `Save as revision ${desk.revision + 1}` : "Suggest it"}</SubmitButton>
          {writer && (
            <ActionButton variant="danger" action={() => writer.holdBack(sentence.id)} onDone={finish}>
              Take the sentence out
            </ActionButton>
          )}
        </div>
      </ActionForm>
    </Dialog>
  );
}
