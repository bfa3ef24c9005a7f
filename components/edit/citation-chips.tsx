import { syntaxTree } from "@codemirror/language";
import { type EditorState, type Extension, Facet, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";
import { citationClass } from "#components/article/citation";
import { type Citable, markerNumbers, WRITTEN_MARKER } from "#lib/domain/editing/citable";
import { JOINER, NEWLINE } from "#lib/domain/prose/syntax";

export const knownFacts = Facet.define<Citable[], Map<string, Citable>>({
  combine: (lists) => new Map(lists.flat().map((fact) => [fact.id, fact])),
});

type Look = { text: string; title: string; className: string; factId?: string };

class Chip extends WidgetType {
  readonly look: Look;

  constructor(look: Look) {
    super();
    this.look = look;
  }

  override eq({ look }: Chip): boolean {
    return look.text === this.look.text && look.factId === this.look.factId;
  }

  toDOM(view: EditorView): HTMLElement {
    const { text, title, className, factId } = this.look;
    const chip = Object.assign(document.createElement("span"), { textContent: text, title, className });
    if (!factId) return chip;
    chip.dataset.fact = factId;
    chip.role = "img";
    chip.ariaLabel = `Citation ${text}`;
    chip.onmousedown = (event) => {
      event.preventDefault();
      const start = view.posAtDOM(chip);
      view.dispatch({ selection: { anchor: view.state.doc.sliceString(start, start + 400).indexOf("]") + start + 1 } });
      view.focus();
    };
    return chip;
  }
}

const SIGNS = [
  { sign: JOINER, text: "‿", title: "The sentence goes on here" },
  { sign: NEWLINE, text: "↵", title: "A line break within the sentence" },
];

function inCode(state: EditorState, at: number): boolean {
  return /Code/.test(syntaxTree(state).resolveInner(at, 1).name);
}

/** A marker that names no fact of this article stays plain text, so that it can be seen and removed. */
function chipsOf(state: EditorState): DecorationSet {
  const markdown = state.doc.toString();
  const numbers = markerNumbers(markdown);
  const chip = ({ index, 0: written }: RegExpExecArray, look: Look) =>
    inCode(state, index) ? [] : [Decoration.replace({ widget: new Chip(look) }).range(index, index + written.length)];

  const citations = [...markdown.matchAll(WRITTEN_MARKER)].flatMap((match) => {
    const fact = state.facet(knownFacts).get(match[1] ?? "");
    if (!fact) return [];
    const className = `${citationClass(fact.personaId)} cursor-pointer`;
    return chip(match, { text: String(numbers.get(fact.id)), title: fact.quote, className, factId: fact.id });
  });
  const signs = SIGNS.flatMap(({ sign, ...look }) =>
    [...markdown.matchAll(new RegExp(sign, "g"))].flatMap((match) => chip(match, { ...look, className: "text-muted" })),
  );
  return Decoration.set([...citations, ...signs], true);
}

const chips = StateField.define<DecorationSet>({
  create: chipsOf,
  update(current, { docChanged, reconfigured, state, startState }) {
    return docChanged || reconfigured || syntaxTree(state) !== syntaxTree(startState) ? chipsOf(state) : current;
  },
});

/** The cursor steps over a chip, and deleting, cutting or dragging takes it whole. */
export const citationChips: Extension = [
  chips,
  EditorView.decorations.from(chips),
  EditorView.atomicRanges.of(({ state }) => state.field(chips)),
];

/** The fact whose chip the cursor touches, the one before it first. */
export function factAtCursor(state: EditorState): string | null {
  const { head } = state.selection.main;
  const touching: { from: number; factId?: string }[] = [];
  state.field(chips).between(head, head, (from, _to, { spec }) => void touching.push({ from, ...spec.widget.look }));
  return touching.sort((a, b) => a.from - b.from)[0]?.factId ?? null;
}
