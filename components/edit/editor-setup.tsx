import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { markdownKeymap, markdownLanguage } from "@codemirror/lang-markdown";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { EditorSelection, type Extension } from "@codemirror/state";
import { type Command, EditorView, keymap } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { citationChips } from "./citation-chips";
import { sentenceMarks } from "./sentence-marks";

const highlighting = HighlightStyle.define([
  { tag: [tags.heading1, tags.heading2], fontSize: "1.35em", fontWeight: "600" },
  { tag: tags.heading3, fontSize: "1.15em", fontWeight: "600" },
  { tag: [tags.heading, tags.strong], fontWeight: "600" },
  { tag: tags.emphasis, fontStyle: "italic" },
  { tag: tags.monospace, fontFamily: "var(--font-mono)", fontSize: "0.8em" },
  { tag: tags.link, color: "var(--color-accent)" },
  { tag: tags.url, color: "var(--color-muted)", fontFamily: "var(--font-sans)", fontSize: "0.75em" },
  { tag: tags.processingInstruction, color: "var(--color-muted)" },
]);

const theme = EditorView.theme({
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--font-serif)", fontSize: "1.0625rem", lineHeight: "1.65" },
  ".cm-content": { minHeight: "24rem", padding: "1rem 0" },
  "&.cm-editor .cm-content": { caretColor: "var(--color-ink)" },
  ".cm-line": { padding: "0 1.25rem" },
});

/** Puts a Markdown mark around the selection, or takes it off again. */
function toggle(mark: string): Command {
  return (view) => {
    const { state } = view;
    const size = mark.length;
    const changed = state.changeByRange(({ from, to }) => {
      const marked =
        from >= size && state.sliceDoc(from - size, from) === mark && state.sliceDoc(to, to + size) === mark;
      const shift = marked ? -size : size;
      const changes = marked
        ? [from - size, to].map((at) => ({ from: at, to: at + size }))
        : [from, to].map((at) => ({ from: at, insert: mark }));
      return { changes, range: EditorSelection.range(from + shift, to + shift) };
    });
    view.dispatch(changed, { userEvent: "input" });
    return true;
  };
}

export const editorSetup: Extension = [
  history(),
  markdownLanguage,
  syntaxHighlighting(highlighting),
  citationChips,
  sentenceMarks,
  theme,
  keymap.of([
    { key: "Mod-b", run: toggle("**") },
    { key: "Mod-i", run: toggle("_") },
    ...markdownKeymap,
    ...defaultKeymap,
    ...historyKeymap,
  ]),
  EditorView.lineWrapping,
  EditorView.perLineTextDirection.of(true),
  EditorView.contentAttributes.of({ "aria-label": "Article text", spellcheck: "true", dir: "auto", tabindex: "0" }),
  // The bar with Save stays at the top of the window, and must not cover the cursor.
  EditorView.scrollMargins.of(() => ({ top: 80 })),
];
