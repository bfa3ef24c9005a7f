import type { Writer } from "../writer";
import { answer } from "./answer";
import { ask, keywordsOf } from "./ask";
import { lead } from "./lead";
import { draftOutline, reviseOutline } from "./outline";
import { personas, relatedTopics } from "./personas";
import type { Tools } from "./reading";
import { section } from "./section";
import { openStudy } from "./study";

/** STORM's steps by selection alone: every sentence is a source's own, and no language model is needed. */
export function quotingWriter(tools: Tools): Writer {
  const study = openStudy(tools);
  return {
    knowsItsPassages: true,
    relatedTopics: (step) => relatedTopics(study, step),
    personas: (step) => personas(study, step),
    ask: (step, input) => ask(study, step, input),
    queries: async (_step, { question }) => [question, keywordsOf(question)],
    answer: (step, input) => answer(study, step, input),
    draftOutline: (step) => draftOutline(study, step),
    reviseOutline: (step, input) => reviseOutline(study, step, input),
    section: (step, input) => section(study, step, input),
    lead: (step, input) => lead(study, step, input),
  };
}
