import type { ReactNode } from "react";
import { Button } from "#components/ui/button";
import { Notice } from "#components/ui/notice";
import type { DeskState } from "./use-desk";
import type { Unsent } from "./use-unsent";

const Words = ({ children }: { children: string }) => (
  <q dir="auto" className="line-clamp-2 font-serif">
    {children}
  </q>
);

/** A failure names its sentence once the cursor has moved on. */
export function Failures({ desk }: { desk: DeskState }): ReactNode {
  return Object.entries(desk.failures).map(([id, message]) => {
    const row = desk.rows.find(({ sentence }) => sentence.id === id);
    const elsewhere = row && row !== desk.selected ? row : undefined;
    const back = elsewhere && (
      <Button size="small" onClick={() => desk.select(id)}>
        Go back to it
      </Button>
    );
    return (
      <Notice key={id} tone="bad" role="alert" title={elsewhere && "On another sentence"} actions={back}>
        {elsewhere && <Words>{elsewhere.sentence.text}</Words>}
        {message}
      </Notice>
    );
  });
}

/** What was being typed on a sentence that has since been changed or removed. */
export function StrandedNotes({ desk: { rows, selected }, unsent }: { desk: DeskState; unsent: Unsent }): ReactNode {
  return Object.entries(unsent.all).map(([id, { sentence, note, wording }]) => {
    if (rows.some((row) => row.sentence.id === id)) return null;
    const text = [note, wording].filter(Boolean).join(" ");
    const discard = () => unsent.set({ id, text: sentence }, { note: "", wording: "" });
    function move(): void {
      if (!selected) return;
      unsent.set(selected.sentence, { note: `${unsent.all[selected.sentence.id]?.note ?? ""} ${text}`.trim() });
      discard();
    }
    const actions = (
      <>
        {selected && (
          <Button size="small" onClick={move}>
            Use it on this sentence
          </Button>
        )}
        <Button size="small" onClick={discard}>
          Discard it
        </Button>
      </>
    );
    return (
      <Notice key={id} tone="warn" title="You were writing about a sentence that has since changed" actions={actions}>
        <Words>{sentence}</Words>
        <p dir="auto" className="mt-1 line-clamp-4">
          Not sent: {text}
        </p>
      </Notice>
    );
  });
}
