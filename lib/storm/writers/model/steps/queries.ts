import { z } from "zod";
import { BRIEF_LIMITS } from "#lib/domain/run/brief";
import type { Step } from "#lib/storm/writers/writer";
import { type Assignment, briefing, queryRules } from "../assignment";
import { consult } from "../consult";
import { defused, paragraphs } from "../fence";
import { boundedText, distinct, jsonSchema, listOf, readJson, unusable } from "../reply";

const schema = z.object({ queries: listOf(boundedText(100), 1, 3) });

const instructions = (
  assignment: Assignment,
) => `You are searching a library of documents for the answer to a writer's question.

${queryRules(assignment)}

Reply with JSON only: {"queries": string[]}`;

/** STORM's QuestionToQuery, for a question that a person typed. */
export function queries(assignment: Assignment, step: Step, { question }: { question: string }): Promise<string[]> {
  return consult(assignment.chat, step, {
    job: "queries",
    replyTokens: 200,
    temperature: 0.3,
    compose: () => ({
      instructions: instructions(assignment),
      input: paragraphs(briefing(assignment, "research"), `Question: ${defused(question)}`),
      schema: jsonSchema(schema),
    }),
    read(reply) {
      const found = distinct(readJson(schema, reply).queries, BRIEF_LIMITS.topic);
      if (found.length === 0) throw unusable("It held no query.");
      return found;
    },
  });
}
