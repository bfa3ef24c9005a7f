import { z } from "zod";
import type { Exemplar } from "#lib/domain/library/document";
import { BRIEF_LIMITS } from "#lib/domain/run/brief";
import type { PersonaDraft, Step, Writer } from "#lib/storm/writers/writer";
import { type Assignment, briefing, outputLanguage, queryRules, searchLanguage } from "../assignment";
import { consult } from "../consult";
import { defused, FENCE_RULE, fenced, paragraphs } from "../fence";
import { fit } from "../fit";
import { boundedText, distinct, jsonSchema, listOf, readJson, tidy, unusable } from "../reply";
import { LONGEST_QUESTION, QUESTION_RULE } from "./ask";

const HEADINGS_SHOWN = 25;

const personaSchema = z.object({
  role: boundedText(80),
  focus: boundedText(300),
  question: boundedText(LONGEST_QUESTION),
  queries: listOf(boundedText(100), 1, 3),
});
/** An editor that comes without a question is asked for one in its interview. */
const replySchema = z.object({ personas: z.array(personaSchema.partial({ question: true, queries: true })) });

const instructions = (
  assignment: Assignment,
) => `You are choosing a panel of editors to research an article. Each will interview an expert from one perspective.

- Choose exactly ${assignment.brief.perspectives}. Another editor already covers the basic facts, so choose no generalist.
- Each stands for a different discipline or stakeholder, and would ask what none of the others would. Together they cover what this reader needs.
- The tables of contents of related pages, if given, show what the sources can answer.
- "role" is a job or a standpoint, in 2 to 4 words. "focus" is one sentence on the particular matters that this editor will ask about.
- Write in ${outputLanguage(assignment)}.
- "question" is the short question that this editor asks first, in ${searchLanguage(assignment)}, about what the reader most needs from that focus. ${QUESTION_RULE}
- "queries" are for that question. ${queryRules(assignment)}

${FENCE_RULE}

Reply with JSON only: {"personas": [{"role": string, "focus": string, "question": string, "queries": string[]}]}`;

function contentsOf({ title, headings }: Exemplar): string {
  const shown = headings.slice(0, HEADINGS_SHOWN).map((path) => path.at(-1));
  return defused(`- ${title}${shown.length ? `: ${shown.join("; ")}` : ""}`);
}

/** STORM's GenPersona, with each persona's first question. */
export function personas(
  assignment: Assignment,
  step: Step,
  { exemplars, asked, complain }: Parameters<Writer["personas"]>[1],
): Promise<PersonaDraft[]> {
  const { perspectives, disciplines } = assignment.brief;
  const schema = z.object({ personas: listOf(personaSchema, perspectives, perspectives) });
  const prompt = (kept: Exemplar[]) => ({
    instructions: instructions(assignment),
    input: paragraphs(
      briefing(assignment, "research"),
      kept.length > 0 && fenced("contents", kept.map(contentsOf)),
      asked.length > 0 && `Asked already:\n${fenced("interview", asked.map(defused))}`,
      disciplines.length > 0 && `Draw the editors from these disciplines first: ${disciplines.join("; ")}`,
    ),
    schema: jsonSchema(schema),
  });
  return consult(assignment.chat, step, {
    job: "personas",
    replyTokens: 100 + 220 * perspectives,
    temperature: 0.7,
    compose: (room) => fit(room, exemplars, prompt, 0),
    complain,
    read(reply) {
      const drafts = readJson(replySchema, reply)
        .personas.map(({ role, focus, question = "", queries = [] }) => {
          const [text] = distinct([question], LONGEST_QUESTION);
          return {
            name: tidy(role, 80),
            focus: tidy(focus, BRIEF_LIMITS.note / 4),
            ...(text && { opening: { text, queries } }),
          };
        })
        .filter(({ name }) => name);
      if (drafts.length === 0) throw unusable("It named no editor.");
      return drafts;
    },
  });
}
