import type { PlacedSentence, Section } from "#lib/domain/article/body";
import type { Exemplar, Passage } from "#lib/domain/library/document";
import type { EventOf } from "#lib/domain/run/events";
import type { Outline, PlannedSection } from "#lib/domain/run/outline";
import type { Evidence, Fact, Persona, Turn } from "#lib/domain/run/research";

/** What a running step is handed. */
export type Step = {
  /** Such as `p2/t1/answer`. */
  key: string;
  signal: AbortSignal;
  /** Shows the whole text so far to whoever watches. */
  showText(text: string): void;
  /** Says what the step waits for; null clears it. */
  showNote(note: string | null): void;
  /** Kept with the step's event, and shown on the run and the article. */
  warn(message: string): void;
};

export type FactDraft = Pick<Fact, "passageId" | "start" | "end" | "statement">;
export type QuestionDraft = { text: string; queries: string[] };
/** A persona that brings its opening question saves a call, and a link of the chain. */
export type PersonaDraft = Omit<Persona, "id"> & { opening?: QuestionDraft };

/** The sentences that replace one of the body's. */
export type Correction = NonNullable<EventOf<"lead.written">["corrections"]>[number];
/** `repeats` holds groups of sentence ids that say the same thing, the one to keep first. */
export type Closing = { title: string; lead: Section; repeats: string[][]; corrections?: Correction[] };
export type FlaggedSentence = PlacedSentence & { reasons: string[] };

/** Says what is wrong with a result, if anything. A writer that can try again does so once, within its one re-ask. */
export type Complaint<Result> = (result: Result) => Promise<string | null>;

/**
 * The steps in which the two writers differ. Each is made for one brief. A step throws a `bad-reply` problem when a
 * model's answer stays unusable; the workflow then skips it or pauses. Caps and evidence rules are the workflow's.
 */
export type Writer = {
  /** Its questions aim at passages that it knows, so it is given the hits alone: no new ones beside those seen, and no sections. */
  knowsItsPassages?: boolean;
  relatedTopics(step: Step): Promise<string[]>;
  personas(
    step: Step,
    input: { exemplars: Exemplar[]; asked: string[]; complain: Complaint<PersonaDraft[]> },
  ): Promise<PersonaDraft[]>;
  /** Null ends the interview. `others` is empty for the basic fact writer, who starts before they are chosen. `asked` holds their questions so far. */
  ask(
    step: Step,
    input: { persona: Persona; others: Persona[]; history: Turn[]; asked: string[] },
  ): Promise<QuestionDraft | null>;
  /** For a question that a person typed. */
  queries(step: Step, input: { question: string }): Promise<string[]>;
  /** In the order in which they read as an answer. None: the passages do not answer it. `words` asks for a short one. */
  answer(
    step: Step,
    input: { question: string; passages: Passage[]; history: Turn[]; words?: number },
  ): Promise<FactDraft[]>;
  draftOutline(step: Step): Promise<Outline>;
  /** A section left without `factIds` gets its facts by semantic search. */
  reviseOutline(
    step: Step,
    input: { draft: Outline; turns: Turn[]; evidence: Evidence[]; complain: Complaint<Outline> },
  ): Promise<Outline>;
  /** The section, then its subsections. `evidence` has the most useful first, and holds procedures whole. */
  section(
    step: Step,
    input: {
      section: PlannedSection;
      outline: Outline;
      evidence: Evidence[];
      words: number;
      rewrite?: { current: Section[]; instruction: string };
      complain?: Complaint<Section[]>;
    },
  ): Promise<Section[]>;
  /** The closing step. `evidence` is what the body cites. */
  lead(
    step: Step,
    input: { body: Section[]; evidence: Evidence[]; unused: Evidence[]; words: number; complain?: Complaint<Closing> },
  ): Promise<Closing>;
  /** Doubts about a finished section, from a writer that has a language model. */
  judge?(step: Step, input: { section: Section[]; evidence: Evidence[] }): Promise<EventOf<"section.judged">["doubts"]>;
  /** The flagged sentences that a language model finds sound, each with its reason. */
  secondOpinion?(
    step: Step,
    input: { title: string; flagged: FlaggedSentence[]; evidence: Evidence[] },
  ): Promise<EventOf<"flags.reviewed">["cleared"]>;
};
