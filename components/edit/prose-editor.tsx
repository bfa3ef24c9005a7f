"use client";

import { Compartment } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { type ReactNode, type Ref, useEffect, useEffectEvent, useImperativeHandle, useRef } from "react";
import type { Citable } from "#lib/domain/editing/citable";
import type { Insertion } from "#lib/domain/editing/insert";
import type { Mark } from "#lib/domain/editing/marks";
import { factAtCursor, knownFacts } from "./citation-chips";
import { editorSetup } from "./editor-setup";
import { placeMarks } from "./sentence-marks";

export type ProseEditorHandle = {
  /** Adds what `plan` makes of the text and the cursor, as a change that can be undone. False if it gives nothing. */
  insert(plan: (markdown: string, cursor: number) => Insertion | null): boolean;
};

type Props = {
  /** Read once. For another text, and a new undo history with it, give the editor another `key`. */
  initial: string;
  facts: Citable[];
  marks: Mark[];
  onChange(markdown: string): void;
  onFactAtCursor(factId: string | null): void;
  ref: Ref<ProseEditorHandle>;
};

const factList = new Compartment();
const TYPING_PAUSE_MS = 600;

export function ProseEditor({ initial, facts, marks, onChange, onFactAtCursor, ref }: Props): ReactNode {
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);

  const pause = useRef<ReturnType<typeof setTimeout>>(undefined);

  const place = useEffectEvent(() => view.current?.dispatch({ effects: placeMarks.of(marks) }));
  const report = useEffectEvent(({ state }: EditorView, changed: boolean) => {
    if (changed) {
      onChange(state.doc.toString());
      clearTimeout(pause.current);
      pause.current = setTimeout(() => place(), TYPING_PAUSE_MS);
    }
    onFactAtCursor(factAtCursor(state));
  });
  const opening = useEffectEvent(() => ({ doc: initial, known: factList.of(knownFacts.of(facts)) }));

  useEffect(() => {
    const { doc, known } = opening();
    const listener = EditorView.updateListener.of((update) => {
      if (update.docChanged || update.selectionSet) report(update.view, update.docChanged);
    });
    const created = new EditorView({
      doc,
      parent: parent.current ?? undefined,
      extensions: [editorSetup, known, listener],
    });
    view.current = created;
    return () => {
      clearTimeout(pause.current);
      created.destroy();
    };
  }, []);

  useEffect(() => view.current?.dispatch({ effects: factList.reconfigure(knownFacts.of(facts)) }), [facts]);
  useEffect(() => view.current?.dispatch({ effects: placeMarks.of(marks) }), [marks]);

  useImperativeHandle(ref, () => ({
    insert(plan) {
      const editor = view.current;
      const insertion = editor && plan(editor.state.doc.toString(), editor.state.selection.main.to);
      if (!insertion) return false;
      const { at, text } = insertion;
      const selection = { anchor: at + text.trimEnd().length };
      editor.dispatch({ changes: { from: at, insert: text }, selection, scrollIntoView: true });
      editor.focus();
      return true;
    },
  }));

  return <div ref={parent} className="min-h-96 rounded-xl border border-edge/50 bg-card focus-within:border-accent" />;
}
