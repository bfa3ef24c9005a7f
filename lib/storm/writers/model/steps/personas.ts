import { z } from "zod";
import type { Exemplar } from "#lib/domain/library/document";
import { BRIEF_LIMITS } from "#lib/domain/run/brief";
import type { PersonaDraft, Step, Writer } from "#lib/storm/writers/writer";
import { type Assignment, briefing, outputLanguage } from "../assignment";
import { consult } from "../consult";
import { defused, FENCE_RULE, fenced, paragraphs } from "../fence";
import { fit } from "../fit";
import { boundedText, jsonSchema, listOf, readJson, tidy, unusable } from "../reply";

const HEADINGS_SHOWN = 25;

const schemaFor = (count: number) =>
  z.object({ personas: listOf(z.object({ role: boundedText(80), focus: boundedText(300) }), count, count) });

const instructions = (
  assignment: Assignment,
) => `You are choosing a panel of editors to research an article. Each will interview an expert from one perspective.

- Choose exactly ${assignment.brief.perspectives}. Another editor already covers the basic facts, so choose no generalist.
- Each stands for a different discipline or stakeholder, and would ask what none of the others would. Together they cover what this reader needs.
- The tables of contents of related pages, if given, show what the sources can answer.
- "role" is a job or a standpoint, in 2 to 4 words. "focus" is one sentence on the particular matters that this editor will ask about.
- Write in ${outputLanguage(assignment)}.

${FENCE_RULE}

Reply with JSON only: {"personas": [{"role": string, "focus": string}]}`;

function contentsOf({ title, headings }: Exemplar): string {
  const shown = headings.slice(0, HEADINGS_SHOWN).map((path) => path.at(-1));
  return defused(`- ${title}${shown.length ? `: ${shown.join("; ")}` : ""}`);
}

/** STORM's GenPersona. */
export function personas(
  assignment: Assignment,
  step: Step,
  { exemplars, complain }: Parameters<Writer["personas"]>[1],
): Promise<PersonaDraft[]> {
  const { perspectives, disciplines } = assignment.brief;
  const schema = schemaFor(perspectives);
  const prompt = (kept: Exemplar[]) => ({
    instructions: instructions(assignment),
    input: paragraphs(
      kept.length > 0 && fenced("contents", kept.map(contentsOf)),
      briefing(assignment, "research"),
      disciplines.length > 0 && `Draw the editors from these disciplines first: ${disciplines.join("; ")}`,
    ),
    schema: jsonSchema(schema),
  });
  return consult(assignment.chat, step, {
    job: "personas",
    replyTokens: 100 + 120 * perspectives,
    temperature: 0.7,
    compose: (room) => fit(room, exemplars, prompt, 0),
    complain,
    read(reply) {
      const drafts = readJson(schema, reply)
        .personas.map(({ role, focus }) => ({ name: tidy(role, 80), focus: tidy(focus, BRIEF_LIMITS.note / 4) }))
        .filter(({ name }) => name);
      if (drafts.length === 0) throw unusable("It named no editor.");
      return drafts;
    },
  });
}
