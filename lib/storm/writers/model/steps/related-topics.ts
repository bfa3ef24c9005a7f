import { z } from "zod";
import { BRIEF_LIMITS } from "#lib/domain/run/brief";
import type { Step } from "#lib/storm/writers/writer";
import { type Assignment, briefing, searchLanguage } from "../assignment";
import { consult } from "../consult";
import { boundedText, distinct, jsonSchema, listOf, readJson } from "../reply";

const schema = z.object({ subjects: listOf(boundedText(100), 1, 5) });

const instructions = (
  assignment: Assignment,
) => `You are planning the research for an article. Name up to 5 closely related subjects whose own pages would show how such an article is usually organised, or what it should not overlook.

Give each as a short page title, never as an address. Write them in ${searchLanguage(assignment)}.

Reply with JSON only: {"subjects": string[]}`;

/** STORM's FindRelatedTopic. */
export function relatedTopics(assignment: Assignment, step: Step): Promise<string[]> {
  return consult(assignment.chat, step, {
    job: "related-topics",
    replyTokens: 200,
    temperature: 0.5,
    compose: () => ({
      instructions: instructions(assignment),
      input: briefing(assignment, "research"),
      schema: jsonSchema(schema),
    }),
    read: (reply) =>
      distinct(readJson(schema, reply).subjects, BRIEF_LIMITS.topic).filter((subject) => !/:\/\/|^www\./.test(subject)),
  });
}
