import { z } from "zod";
import type { Passage } from "#lib/domain/library/document";
import { BRIEF_LIMITS } from "#lib/domain/run/brief";
import type { FactDraft, Step, Writer } from "#lib/storm/writers/writer";
import { type Assignment, briefing } from "../assignment";
import { consult } from "../consult";
import { defused, FENCE_RULE, fenced, paragraphs } from "../fence";
import { fit, leftOutWarning } from "../fit";
import { type LabelledUnit, passageLines } from "../passage-lines";
import {
  bareLabel,
  boundedText,
  jsonSchema,
  listOf,
  MOST_LABELS,
  oneOf,
  readJson,
  stringsSoFar,
  tidy,
  unusable,
} from "../reply";

const MOST_FACTS = 8;
// Labels of one passage make one quote if at most this many sentences lie between them.
const WIDEST_GAP = 2;

const schemaFor = (labels: string[]) =>
  z.object({
    facts: listOf(z.object({ labels: listOf(oneOf(labels), 1, 3), statement: boundedText(500) }), 0, MOST_FACTS),
  });

const INSTRUCTIONS = `You are an expert being interviewed for an article. You answer only from the passages given, never from memory.

- Answer in up to ${MOST_FACTS} facts, the most direct first. Read in order, their statements should make a natural answer.
- "labels" names the line that a fact rests on. Name 2 or 3 lines only if they are neighbours in one passage and the fact needs them all.
- "statement" is one sentence that says what those lines say, no more, in their language. It makes sense alone: replace "it" or "this" by what is meant.
- Keep every figure, condition and exception. If the "From" line shows that a rule is for one product, plan or kind of reader, say so in the statement.
- Include the exceptions, limits and deadlines that bear on the answer. If passages disagree, give both.
- For a procedure, give its steps in order, a fact for each.
- Leave out what does not bear on the question. If the passages do not answer it, give an empty list: that is a good answer.

${FENCE_RULE}

Reply with JSON only: {"facts": [{"labels": string[], "statement": string}]}`;

/** A fact has one quote. A statement that draws on several places gives way to the sources' own words for each. */
function draftsOf(cited: LabelledUnit[], statement: string): FactDraft[] {
  const quotes = [...Map.groupBy(cited, ({ passage }) => passage)].flatMap(([passage, own]) => {
    const ranges: { start: number; end: number; last: number }[] = [];
    for (const { unit } of own.toSorted((a, b) => a.unit.start - b.unit.start)) {
      const [range, last] = [ranges.at(-1), passage.units.indexOf(unit)];
      const joins = range && last - range.last <= WIDEST_GAP + 1 && unit.block === passage.units[range.last]?.block;
      if (joins) Object.assign(range, { end: unit.end, last });
      else ranges.push({ start: unit.start, end: unit.end, last });
    }
    return ranges.map(({ start, end }) => ({
      passageId: passage.id,
      start,
      end,
      statement: passage.text.slice(start, end),
    }));
  });
  return quotes.length === 1 && statement ? quotes.map((quote) => ({ ...quote, statement })) : quotes;
}

function withinLabelLimit(passages: Passage[]): Passage[] {
  let labels = 0;
  return passages.filter(({ units }, index) => {
    labels += units.length;
    return index === 0 || labels <= MOST_LABELS;
  });
}

/** STORM's TopicExpert, with the extraction of facts. */
export async function answer(
  assignment: Assignment,
  step: Step,
  { question, passages }: Parameters<Writer["answer"]>[1],
): Promise<FactDraft[]> {
  if (passages.length === 0) return [];
  const prompt = (kept: Passage[]) => {
    const { lines, units } = passageLines(kept);
    const input = paragraphs(
      briefing(assignment, "research"),
      fenced("passages", lines),
      `Question: ${defused(question)}`,
    );
    const schema = jsonSchema(schemaFor([...units.keys()]));
    return { instructions: INSTRUCTIONS, input, schema, units, leftOut: passages.length - kept.length };
  };
  const { drafts, leftOut } = await consult(assignment.chat, step, {
    job: "answer",
    replyTokens: 1000,
    temperature: 0.1,
    compose: (room) => fit(room, withinLabelLimit(passages), prompt),
    onText: (json) => step.showText(stringsSoFar(json, "statement").join(" ")),
    read(reply) {
      const { facts } = readJson(schemaFor([]), reply);
      const drafts = facts.flatMap(({ labels, statement }) =>
        draftsOf(
          labels.flatMap((label) => reply.prompt.units.get(bareLabel(label)) ?? []),
          tidy(statement.replace(/\s*[[(]S\d+(?:, ?S\d+)*[\])]/g, ""), BRIEF_LIMITS.note),
        ),
      );
      if (facts.length > 0 && drafts.length === 0) throw unusable("None of its labels is in the passages.");
      return { drafts, leftOut: reply.prompt.leftOut };
    },
  });
  // Losing the last few of a long list is what the ranking is for.
  if (leftOut > passages.length / 2) step.warn(leftOutWarning(leftOut, `of a question's ${passages.length} passages`));
  return drafts;
}
