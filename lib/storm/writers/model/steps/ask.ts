import { z } from "zod";
import { BASIC_FACT_WRITER, type Fact, type Turn } from "#lib/domain/run/research";
import { wordCount } from "#lib/domain/text/word-count";
import type { Step, Writer } from "#lib/storm/writers/writer";
import { type Assignment, briefing, queryRules, searchLanguage } from "../assignment";
import { consult } from "../consult";
import { defused, FENCE_RULE, fenced, paragraphs } from "../fence";
import { fit } from "../fit";
import { boundedText, distinct, jsonSchema, listOf, readJson, stringsSoFar, tidy, unusable } from "../reply";

export const LONGEST_QUESTION = 400;

const schema = z.object({
  question: boundedText(LONGEST_QUESTION).nullable(),
  queries: listOf(boundedText(100), 0, 3),
});
const firstSchema = z.object({ question: boundedText(LONGEST_QUESTION), queries: listOf(boundedText(100), 1, 3) });

export const QUESTION_RULE =
  "It asks one thing, and makes sense alone: it names the subject, and does not refer to earlier questions.";

const instructions = (
  assignment: Assignment,
) => `You are an editor researching an article. You interview an expert who answers only from a library of documents.

- Ask exactly one short question, from your own perspective, about something that the reader needs to know. ${QUESTION_RULE}
- Never ask what you or another editor has asked already, in any words: all answers go into the same article. Follow up on a condition, exception, figure or procedure that an answer left open, or move to a part of your focus that is not covered yet. If the expert found nothing, ask about something else.
- Write the question in ${searchLanguage(assignment)}.
- ${queryRules(assignment)}
- After your first question, and only if nothing useful is left to ask, give null as "question", and no queries.

${FENCE_RULE}

Reply with JSON only: {"question": string or null, "queries": string[]}`;

/** A procedure brings its listings and a lone "or" along, which tell an interviewer nothing. */
const isTold = ({ statement }: Fact) => !statement.includes("\n") && wordCount(statement) > 1;

function exchange({ text, facts }: Turn, withAnswer: boolean): string {
  const told = withAnswer ? facts.filter(isTold) : [];
  const answer = told.map(({ statement }) => statement).join(" ") || "(answered)";
  return `You: ${defused(text)}\nExpert: ${facts.length ? defused(answer) : "(found nothing in the sources)"}`;
}

const essence = (question: string) => question.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/** STORM's WikiWriter and QuestionToQuery, in one call. */
export function ask(
  assignment: Assignment,
  step: Step,
  { persona, others, history, asked }: Parameters<Writer["ask"]>[1],
): ReturnType<Writer["ask"]> {
  const first = history.length === 0;
  const prompt = (kept: (Turn | string)[]) => {
    const theirs = asked.filter((text) => kept.includes(text)).map((text) => `Another editor: ${defused(text)}`);
    const own = history.map((turn) => exchange(turn, kept.includes(turn)));
    // What stays the same from turn to turn comes first, for a provider's cache.
    const input = paragraphs(
      briefing(assignment, "research"),
      defused(`You are: ${persona.name}`) + defused(`. Your focus: ${persona.focus}`),
      others.length > 0 &&
        `Other editors, whose matters you leave to them:\n${others.map(({ name, focus }) => defused(`- ${name}: ${focus}`)).join("\n")}`,
      own.length + theirs.length > 0 && fenced("interview", [...own, ...theirs]),
      `Ask question ${history.length + 1} of ${assignment.brief.turns}.`,
    );
    return { instructions: instructions(assignment), input, schema: jsonSchema(first ? firstSchema : schema) };
  };
  // A question may stray from the topic, so the very first one also searches for the topic itself.
  const topic = first && persona.id === BASIC_FACT_WRITER.id ? [assignment.brief.topic] : [];
  const latest = history.toReversed();
  return consult(assignment.chat, step, {
    job: "ask",
    replyTokens: 300,
    temperature: 0.7,
    compose: (room) => fit(room, [...latest.slice(0, 1), ...asked, ...latest.slice(1)], prompt, 0),
    onText: (json) => step.showText(stringsSoFar(json, "question").join(" ")),
    read(reply) {
      const { question, queries } = readJson(schema, reply);
      const text = tidy(question ?? "", LONGEST_QUESTION);
      if (!essence(text) && first) throw unusable("It held no question.");
      if (!essence(text)) return null;
      const searches = distinct(queries, LONGEST_QUESTION);
      return { text, queries: distinct([...topic, ...(searches.length ? searches : [text])], LONGEST_QUESTION) };
    },
    complain: async (next) =>
      next && [...history.map(({ text }) => text), ...asked].some((text) => essence(text) === essence(next.text))
        ? "That question has been asked already. Ask about something else."
        : null,
  });
}
