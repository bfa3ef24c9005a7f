import { z } from "zod";
import { mostSections } from "#lib/domain/run/budget";
import type { Outline } from "#lib/domain/run/outline";
import { type Evidence, procedureOf, scopeOf, unitsOf } from "#lib/domain/run/research";
import type { Step, Writer } from "#lib/storm/writers/writer";
import { type Assignment, briefing, outputLanguage, searchLanguage } from "../assignment";
import { consult } from "../consult";
import { withoutOverlaps } from "../fact-lines";
import { defused, FENCE_RULE, fenced, paragraphs } from "../fence";
import { fit, inTurns } from "../fit";
import { HEADING_RULE, headingsSchema, outlineLine, outlineOf } from "../planned-section";
import { bareLabel, jsonSchema, listOf, MOST_LABELS, oneOf, readJson, tidy } from "../reply";

/** What a fact takes to say with its conditions. */
const WORDS_A_FACT = 15;

const schemaFor = (labels: string[], most: number) =>
  z.object({ sections: listOf(headingsSchema.extend({ facts: listOf(oneOf(labels), 1, 80) }), 1, most) });

const instructions = (
  assignment: Assignment,
  most: number,
) => `You are the editor-in-chief. The research is done: turn the draft outline into the outline of the article that these facts can support.

- Give up to ${most} sections, in the order in which the reader needs them: what may block some steps comes before them. Give as many as the subject needs, and fewer if the facts are few; never pad.
- Merge the research into one story. Group facts by subject, not by who asked or by question.
- Drop a draft section that no fact supports, and add what the research found and the draft missed.
- "facts" lists the labels of a section's facts, the most important first. A fact goes in one section only. Keep together a rule and its exceptions, a list and its lead-in, a procedure and what it requires or rules out, an example and its outcome, and facts that say the same or give different figures for the same thing. Leave out what is off the topic, and side matters: the article's length has room for about ${Math.round(assignment.brief.words / WORDS_A_FACT)} facts, a procedure's steps included.
- The brackets after a fact show whom and what it is about.
- ${HEADING_RULE} Give "subheadings" only where a section has several facts for each. Write both in ${outputLanguage(assignment)}.
- "scope" is one sentence on what belongs in the section. Write it in ${searchLanguage(assignment)}.
- Have no introduction, summary, conclusion or references section: those are made separately.

${FENCE_RULE}

Reply with JSON only: {"sections": [{"heading": string, "scope": string, "subheadings": string[], "facts": string[]}]}`;

/** A procedure is placed whole, so it is one line, without its listings. */
function factLine(whole: Evidence[]): string {
  const worded = whole.filter((item) => unitsOf(item)[0]?.kind !== "code");
  const text = (worded.length ? worded : whole).map(({ fact }) => tidy(fact.statement, 400)).join(" ");
  const scope = whole
    .slice(0, 1)
    .flatMap(scopeOf)
    .map((part) => tidy(part, 80));
  return defused(`${whole.length > 1 ? "Procedure: " : ""}${tidy(text, 1200)} (${scope.join(" > ")})`);
}

/** STORM's WritePageOutlineFromConv. It also gives each fact its home. */
export function reviseOutline(
  assignment: Assignment,
  step: Step,
  { draft, turns, evidence, complain }: Parameters<Writer["reviseOutline"]>[1],
): Promise<Outline> {
  const most = mostSections(assignment.brief.words);
  const questions = new Map(turns.map(({ id, text }) => [id, text]));
  const wholes = Map.groupBy(withoutOverlaps(evidence), (item) => procedureOf(item) ?? item.fact.id).values();
  const byQuestion = [...Map.groupBy(wholes, ([first]) => first?.fact.questionId ?? "")];

  const prompt = (kept: Evidence[][]) => {
    const ids = new Map<string, string[]>();
    const shown = new Set(kept);
    const lines = byQuestion.flatMap(([questionId, all]) => {
      const own = all.filter((item) => shown.has(item));
      const facts = own.map((whole) => {
        ids.set(
          `F${ids.size + 1}`,
          whole.map(({ fact }) => fact.id),
        );
        return `[F${ids.size}] ${factLine(whole)}`;
      });
      return own.length ? ["", `Question: ${defused(questions.get(questionId) ?? "")}`, ...facts] : [];
    });
    const input = paragraphs(
      briefing(assignment, "writing"),
      draft.length > 0 && `The draft:\n${fenced("outline", draft.map(outlineLine))}`,
      fenced("facts", lines),
    );
    return {
      instructions: instructions(assignment, most),
      input,
      schema: jsonSchema(schemaFor([...ids.keys()], most)),
      ids,
    };
  };

  // An answer has its most direct fact first, so every question keeps its best ones.
  const ranked = inTurns(byQuestion.map(([, own]) => own)).slice(0, MOST_LABELS);
  return consult(assignment.chat, step, {
    job: "revise-outline",
    replyTokens: 300 + 100 * most + 6 * ranked.length,
    temperature: 0.3,
    compose: (room) => fit(room, ranked, prompt),
    complain,
    read(reply) {
      const homeless = new Set([...reply.prompt.ids.values()].flat());
      const sections = readJson(schemaFor([], most), reply).sections.map(({ facts, ...section }) => {
        const factIds = facts.flatMap((label) => reply.prompt.ids.get(bareLabel(label)) ?? []);
        return { ...section, factIds: factIds.filter((id) => homeless.delete(id)) };
      });
      return outlineOf(sections);
    },
  });
}
