import { type Extension, StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";
import { TONES } from "#components/ui/chip";
import { type Mark, sentencePlaces } from "#lib/domain/editing/marks";
import { isProblem } from "#lib/domain/problem";

const WAVY = "underline decoration-wavy underline-offset-4";

export const MARK_LOOKS: Record<Mark["kind"], { name: string; words: string; note: string }> = {
  flagged: { name: "Flagged", words: `${WAVY} bg-warn-soft decoration-warn`, note: TONES.warn },
  stale: { name: "Out of date", words: `${WAVY} bg-warn-soft decoration-warn`, note: TONES.warn },
  rejected: { name: "Rejected", words: `${WAVY} bg-bad-soft decoration-bad`, note: TONES.bad },
  copied: { name: "Copied", words: "underline decoration-edge decoration-dotted underline-offset-4", note: "" },
};

function element(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const made = Object.assign(document.createElement(tag), { className, dir: "auto" });
  made.append(...children);
  return made;
}

/** Stands below the sentence's paragraph. `opening` says which of its sentences is meant. */
class Note extends WidgetType {
  readonly mark: Mark;
  readonly opening: string;

  constructor(mark: Mark, opening: string) {
    super();
    this.mark = mark;
    this.opening = opening;
  }

  override eq({ mark, opening }: Note): boolean {
    return opening === this.opening && JSON.stringify(mark) === JSON.stringify(this.mark);
  }

  toDOM(): HTMLElement {
    const { kind, reason, quotes } = this.mark;
    const { name, note } = MARK_LOOKS[kind];
    const title = element("span", "font-semibold", `${name}: “${this.opening}” `);
    const quoted = quotes.map(({ label, text }) =>
      element("p", "mt-1 line-clamp-4 text-ink", element("span", "text-muted", `${label}${text ? ": " : "."}`), text),
    );
    const card = element("div", `rounded-lg px-3 py-2 ${note}`, element("p", "", title, reason), ...quoted);
    // Padding, because the editor measures a widget without its margins.
    const box = element("div", "whitespace-normal px-5 py-1 font-sans text-[0.8125rem] leading-snug", card);
    box.role = "note";
    return box;
  }
}

const OPENING_LENGTH = 32;

function decorationsOf(doc: Text, marks: Mark[]): DecorationSet {
  if (marks.length === 0) return Decoration.none;
  const places = sentencePlaces(doc.toString());
  const ranges = marks.flatMap((mark) => {
    const { from = 0, to = 0 } = places.get(mark.sentenceId) ?? {};
    if (from >= to) return [];
    const attributes = { title: mark.reason, "data-mark": mark.kind };
    const words = Decoration.mark({ class: MARK_LOOKS[mark.kind].words, attributes }).range(from, to);
    if (mark.kind === "copied") return [words];
    const text = doc.sliceString(from, to).replace(/\[@\w+\]|\]\(\S*\)|[*`[]/g, "");
    const widget = new Note(mark, text.length > OPENING_LENGTH ? `${text.slice(0, OPENING_LENGTH).trimEnd()}…` : text);
    return [words, Decoration.widget({ widget, block: true, side: 1 }).range(doc.lineAt(to).to)];
  });
  return Decoration.set(ranges, true);
}

/** Looks for the marked sentences afresh. Until then, marks only move along with what is typed. */
export const placeMarks = StateEffect.define<Mark[]>();

export const sentenceMarks: Extension = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(current, { effects, changes, newDoc }) {
    const marks = effects.find((effect) => effect.is(placeMarks))?.value;
    try {
      return marks ? decorationsOf(newDoc, marks) : current.map(changes);
    } catch (error) {
      if (!isProblem(error)) throw error;
      return Decoration.none;
    }
  },
  provide: (field) => EditorView.decorations.from(field),
});
