import type { Step, Writer } from "../writer";
import { answer } from "./answer";
import { ask } from "./ask";
import type { Assignment } from "./assignment";
import { draftOutline } from "./draft-outline";
import { type Doubts, type JudgeInput, judge } from "./judge";
import { lead } from "./lead";
import { personas } from "./personas";
import { queries } from "./queries";
import { relatedTopics } from "./related-topics";
import { reviseOutline } from "./revise-outline";
import { section } from "./section";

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
    judge: (step, input) => judge(assignment, step, input),
  };
}
