"use client";

import { Compartment } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { type ReactNode, type Ref, useEffect, useEffectEvent, useImperativeHandle, useRef } from "react";
import type { Citable } from "#lib/domain/editing/citable";
import type { Insertion } from "#lib/domain/editing/insert";
import { factAtCursor, knownFacts } from "./citation-chips";
import { editorSetup } from "./editor-setup";

export type ProseEditorHandle = {
  /** Adds what `plan` makes of the text and the cursor, as a change that can be undone. False if it gives nothing. */
  insert(plan: (markdown: string, cursor: number) => Insertion | null): boolean;
};

type Props = {
  /** Read once. For another text, and a new undo history with it, give the editor another `key`. */
  initial: string;
  facts: Citable[];
  onChange(markdown: string): void;
  onFactAtCursor(factId: string | null): void;
  ref: Ref<ProseEditorHandle>;
};

const factList = new Compartment();

export function ProseEditor({ initial, facts, onChange, onFactAtCursor, ref }: Props): ReactNode {
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);

  const report = useEffectEvent(({ state }: EditorView, changed: boolean) => {
    if (changed) onChange(state.doc.toString());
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
    return () => created.destroy();
  }, []);

  useEffect(() => view.current?.dispatch({ effects: factList.reconfigure(knownFacts.of(facts)) }), [facts]);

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
