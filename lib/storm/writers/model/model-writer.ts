import type { Step, Writer } from "../writer";
import type { Assignment } from "./assignment";
import { answer } from "./steps/answer";
import { ask } from "./steps/ask";
import { draftOutline } from "./steps/draft-outline";
import { type Doubts, type JudgeInput, judge } from "./steps/judge";
import { lead } from "./steps/lead";
import { personas } from "./steps/personas";
import { queries } from "./steps/queries";
import { relatedTopics } from "./steps/related-topics";
import { reviseOutline } from "./steps/revise-outline";
import { secondOpinion } from "./steps/second-opinion";
import { section } from "./steps/section";

export type ModelWriter = Writer & { judge(step: Step, input: JudgeInput): Promise<Doubts> };

export function modelWriter(assignment: Assignment): ModelWriter {
  return {
    relatedTopics: (step) => relatedTopics(assignment, step),
    personas: (step, input) => personas(assignment, step, input),
    ask: (step, input) => ask(assignment, step, input),
    queries: (step, input) => queries(assignment, step, input),
    answer: (step, input) => answer(assignment, step, input),
    draftOutline: (step) => draftOutline(assignment, step),
    reviseOutline: (step, input) => reviseOutline(assignment, step, input),
    section: (step, input) => section(assignment, step, input),
    lead: (step, input) => lead(assignment, step, input),
    secondOpinion: (step, input) => secondOpinion(assignment, step, input),
    judge: (step, input) => judge(assignment, step, input),
  };
}
