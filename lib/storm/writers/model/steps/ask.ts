import { z } from "zod";
import type { Turn } from "#lib/domain/run/research";
import type { Step, Writer } from "#lib/storm/writers/writer";
import { type Assignment, briefing, queryRules, searchLanguage } from "../assignment";
import { consult } from "../consult";
import { defused, FENCE_RULE, fenced, paragraphs } from "../fence";
import { fit } from "../fit";
import { boundedText, distinct, jsonSchema, listOf, readJson, stringsSoFar, tidy, unusable } from "../reply";

// As in STORM, only the latest answers are shown; of the earlier turns, the questions are enough.
const ANSWERS_SHOWN = 4;
const ANSWER_LENGTH = 700;
const LONGEST_QUESTION = 400;

const schema = z.object({
  question: boundedText(LONGEST_QUESTION).nullable(),
  queries: listOf(boundedText(100), 1, 3),
});
const firstSchema = schema.extend({ question: boundedText(LONGEST_QUESTION) });

const instructions = (
  assignment: Assignment,
  first: boolean,
) => `You are an editor researching an article. You interview an expert who answers only from a library of documents.

- Ask exactly one short question, from your own perspective, about something that the reader needs to know. Leave the other editors' matters to them.
- The question must make sense alone: name the subject, and do not refer to earlier turns.
- Never repeat a question. Follow up on a condition, exception, figure or procedure that an answer left open, or move to a part of your focus that is not covered yet. If the expert found nothing, ask about something else.
- Write the question in ${searchLanguage(assignment)}.
- ${queryRules(assignment)}${first ? "" : '\n- Only if nothing useful is left to ask, give null as "question".'}

${FENCE_RULE}

Reply with JSON only: {"question": string${first ? "" : " or null"}, "queries": string[]}`;

function exchange({ text, facts }: Turn, withAnswer: boolean): string {
  const answer = withAnswer ? tidy(facts.map(({ statement }) => statement).join(" "), ANSWER_LENGTH) : "(answered)";
  return `You: ${defused(text)}\nExpert: ${facts.length ? defused(answer) : "(found nothing in the sources)"}`;
}

const essence = (question: string) => question.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/** STORM's WikiWriter and QuestionToQuery, in one call. */
export function ask(
  assignment: Assignment,
  step: Step,
  { persona, others, history }: Parameters<Writer["ask"]>[1],
): ReturnType<Writer["ask"]> {
  const first = history.length === 0;
  const prompt = (answered: Turn[]) => ({
    instructions: instructions(assignment, first),
    input: paragraphs(
      briefing(assignment, "research"),
      others.length > 0 &&
        `Other editors:\n${others.map(({ name, focus }) => defused(`- ${name}: ${focus}`)).join("\n")}`,
      !first &&
        fenced(
          "interview",
          history.map((turn) => exchange(turn, answered.includes(turn))),
        ),
      defused(`You are: ${persona.name}`) + defused(`. Your focus: ${persona.focus}`),
      `Ask question ${history.length + 1} of ${assignment.brief.turns}.`,
    ),
    schema: jsonSchema(first ? firstSchema : schema),
  });
  return consult(assignment.chat, step, {
    job: "ask",
    replyTokens: 300,
    temperature: 0.7,
    compose: (room) => fit(room, history.slice(-ANSWERS_SHOWN).reverse(), prompt, 0),
    onText: (json) => step.showText(stringsSoFar(json, "question").join(" ")),
    read(reply) {
      const { question, queries } = readJson(schema, reply);
      const text = tidy(question ?? "", LONGEST_QUESTION);
      if (!essence(text) && first) throw unusable("It held no question.");
      if (!essence(text)) return null;
      const searches = distinct(queries, LONGEST_QUESTION);
      return { text, queries: searches.length ? searches : [text] };
    },
    complain: async (asked) =>
      asked && history.some(({ text }) => essence(text) === essence(asked.text))
        ? "You have already asked that question. Ask about something else."
        : null,
  });
}
