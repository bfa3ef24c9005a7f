import type { Verdict } from "#lib/domain/checking/verdict";
import type { Exemplar, Passage } from "#lib/domain/library/document";
import type { Brief } from "#lib/domain/run/brief";
import type { EventOf, RunEvent } from "#lib/domain/run/events";
import type { Turn } from "#lib/domain/run/research";
import type { Step, Writer } from "./writers/writer";

/** From 0 to 1, a row for each query. */
export type Similarity = (queries: string[], texts: string[]) => Promise<number[][]>;

/** The sources that a run's brief allows. */
export type Sources = {
  exemplars(step: Step, subjects: string[]): Promise<Exemplar[]>;
  /** The best passages above the relevance floor, or a little below if `lenient`. Where some are in `seen`, a new one comes as well. */
  retrieve(
    step: Step,
    input: { question: string; queries: string[]; seen: string[]; topK?: number; lenient?: boolean },
  ): Promise<{ passages: Passage[]; keywords: string[][] }>;
  /** The passages under the same heading as this one, in reading order. */
  section(passage: Passage): Promise<Passage[]>;
  passages(ids: string[]): Promise<Passage[]>;
};

/** Everything that the workflow is handed. It knows nothing else of storage, models or the web. */
export type RunContext = {
  brief: Brief;
  author: string;
  writer: Writer;
  sources: Sources;
  similarity: Similarity;
  check(
    claims: { claim: string; evidence: string; scope?: string; setting?: string; links?: string }[],
  ): Promise<{ verdict: Verdict; reason: string }[]>;
  /** Says that an article in the language of these texts will soon need its verdicts. */
  prepareChecker(texts: string[]): void;
  /** Does the work once and keeps its event. When the run is resumed, the kept event is returned instead. */
  step<Event extends RunEvent>(key: string, work: (step: Step) => Promise<Event>): Promise<Event>;
  /** The events of the steps that have finished, in this attempt or an earlier one. */
  finished(): RunEvent[];
  /** A person's decision. Until there is one, this throws, and the run waits without a worker. `returns` counts the decisions that were sent back. */
  approval<Stop extends "personas" | "outline">(stop: Stop, returns?: number): Promise<EventOf<`${Stop}.approved`>>;
  /** The questions that people have asked about this article, in runs of their own. */
  peoplesTurns(): Promise<Turn[]>;
};
