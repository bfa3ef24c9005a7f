import { z } from "zod";
import { mostSections } from "#lib/domain/run/budget";
import type { Outline } from "#lib/domain/run/outline";
import type { Step } from "#lib/storm/writers/writer";
import { type Assignment, briefing, outputLanguage } from "../assignment";
import { consult } from "../consult";
import { HEADING_RULE, headingsSchema, outlineOf } from "../planned-section";
import { jsonSchema, listOf, readJson } from "../reply";

const instructions = (
  assignment: Assignment,
  most: number,
) => `You are the editor-in-chief. Before any research, draft the outline that this article would be expected to have.

- Give up to ${most} sections, in the order in which the reader needs them.
- ${HEADING_RULE}
- "scope" is one sentence on what belongs there; it states no facts. "subheadings" is usually empty.
- Have no introduction, summary, conclusion or references section: those are made separately.
- Write in ${outputLanguage(assignment)}.

Reply with JSON only: {"sections": [{"heading": string, "scope": string, "subheadings": string[]}]}`;

/** STORM's WritePageOutline. */
export function draftOutline(assignment: Assignment, step: Step): Promise<Outline> {
  const most = mostSections(assignment.brief.words);
  const schema = z.object({ sections: listOf(headingsSchema, 1, most) });
  return consult(assignment.chat, step, {
    job: "draft-outline",
    replyTokens: 300 + 90 * most,
    temperature: 0.4,
    compose: () => ({
      instructions: instructions(assignment, most),
      input: briefing(assignment, "writing"),
      schema: jsonSchema(schema),
    }),
    read: (reply) => outlineOf(readJson(schema, reply).sections.map((section) => ({ ...section, factIds: [] }))),
  });
}
