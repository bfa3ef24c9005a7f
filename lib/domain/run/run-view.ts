import type { HeldBack, Section } from "#lib/domain/article/body";
import type { Exemplar } from "#lib/domain/library/document";
import type { Hit, StoredEvent } from "./events";
import type { Outline } from "./outline";
import type { Fact, Persona, Question } from "./research";
import type { RunStatus } from "./run";

/** `hits` is null while the expert searches, and `facts` while it answers. No facts: it declined, or was skipped. */
export type TurnView = Question & { hits: Hit[] | null; keywords: string[][]; facts: Fact[] | null; skipped?: true };
export type InterviewView = { persona: Persona; turns: TurnView[]; endedEarly: boolean };
export type WrittenView = { sections: Section[]; heldBack: HeldBack[] };

export type RunView = {
  /** The last event that it holds. */
  seq: number;
  status: RunStatus;
  message: string | null;
  startedAt: number | null;
  lastEventAt: number | null;
  subjects: string[];
  exemplars: Exemplar[];
  /** The panel as proposed, then as approved. */
  personas: Persona[] | null;
  interviews: InterviewView[];
  interviewsOver: boolean;
  draftOutline: Outline | null;
  /** As revised, then as approved. */
  revisedOutline: Outline | null;
  /** Why the outline that was last approved came back, if it did. */
  outlineReturned: string | null;
  /** The sections that are written. */
  settledOutline: Outline | null;
  /** By place in the settled outline. */
  written: Record<number, WrittenView>;
  lead: (WrittenView & { title: string }) | null;
  published: boolean;
  checked: boolean;
  warnings: string[];
};

export const EMPTY_RUN_VIEW: RunView = {
  seq: 0,
  status: "queued",
  message: null,
  startedAt: null,
  lastEventAt: null,
  subjects: [],
  exemplars: [],
  personas: null,
  interviews: [],
  interviewsOver: false,
  draftOutline: null,
  revisedOutline: null,
  outlineReturned: null,
  settledOutline: null,
  written: {},
  lead: null,
  published: false,
  checked: false,
  warnings: [],
};

function changeInterview(
  view: RunView,
  personaId: string,
  change: (interview: InterviewView) => Partial<InterviewView>,
): Partial<RunView> {
  return {
    interviews: view.interviews.map((one) => (one.persona.id === personaId ? { ...one, ...change(one) } : one)),
  };
}

function changeTurn(view: RunView, questionId: string, change: Partial<TurnView>): Partial<RunView> {
  const owner = view.interviews.find(({ turns }) => turns.some(({ id }) => id === questionId));
  if (!owner) return {};
  return changeInterview(view, owner.persona.id, ({ turns }) => ({
    turns: turns.map((turn) => (turn.id === questionId ? { ...turn, ...change } : turn)),
  }));
}

const byPersona = (a: InterviewView, b: InterviewView) =>
  a.persona.id.length - b.persona.id.length || a.persona.id.localeCompare(b.persona.id, "en");

function changeFor(view: RunView, event: StoredEvent): Partial<RunView> {
  switch (event.type) {
    case "status.changed": {
      const startedAt = view.startedAt ?? (event.status === "running" ? event.at : null);
      return { status: event.status, message: event.message, startedAt };
    }
    case "topics.found":
      return { subjects: event.subjects };
    case "exemplars.found":
      return { exemplars: event.exemplars };
    case "personas.chosen":
    case "personas.approved":
      return { personas: event.personas };
    case "interview.started": {
      const others = view.interviews.filter(({ persona }) => persona.id !== event.persona.id);
      if (others.length < view.interviews.length) return {};
      return { interviews: [...others, { persona: event.persona, turns: [], endedEarly: false }].sort(byPersona) };
    }
    case "question.asked":
      return changeInterview(view, event.question.personaId, ({ turns }) => ({
        turns: [...turns, { ...event.question, hits: null, keywords: [], facts: null }],
      }));
    case "passages.retrieved":
      return changeTurn(view, event.questionId, { hits: event.hits, keywords: event.keywords });
    case "question.answered":
      return changeTurn(view, event.questionId, { facts: event.facts, skipped: event.skipped });
    case "interview.ended":
      return changeInterview(view, event.personaId, () => ({ endedEarly: true }));
    case "questions.joined":
      return { interviewsOver: true };
    case "outline.drafted":
      return { draftOutline: event.outline };
    case "outline.revised":
    case "outline.approved":
      return { revisedOutline: event.outline };
    case "outline.returned":
      return { revisedOutline: event.outline, outlineReturned: event.reason };
    case "outline.settled":
      return { settledOutline: event.outline };
    case "section.written":
      return { written: { ...view.written, [event.index]: { sections: event.sections, heldBack: event.heldBack } } };
    case "lead.written":
      return { lead: { title: event.title, sections: event.sections, heldBack: event.heldBack } };
    case "article.published":
      return { published: true };
    case "article.checked":
      return { checked: true };
    default:
      return {};
  }
}

/** Folds the next event into a run's view, on the server and in the browser. An event seen before changes nothing. */
export function reduceRun(view: RunView, event: StoredEvent): RunView {
  if (event.seq <= view.seq) return view;
  const warnings = event.warnings?.length ? [...new Set([...view.warnings, ...event.warnings])] : view.warnings;
  return { ...view, ...changeFor(view, event), warnings, seq: event.seq, lastEventAt: event.at };
}

export function viewOf(events: StoredEvent[]): RunView {
  return events.reduce(reduceRun, EMPTY_RUN_VIEW);
}

/** What a waiting run wants a person to approve. */
export function waitingFor(view: RunView): "personas" | "outline" | null {
  if (view.status !== "waiting") return null;
  return view.revisedOutline ? "outline" : "personas";
}
