import { z } from "zod";
import { opensExample, opensException, pointsBack } from "#lib/domain/article/connectives";
import type { Passage, Unit } from "#lib/domain/library/document";
import { BRIEF_LIMITS } from "#lib/domain/run/brief";
import type { FactDraft, Step, Writer } from "#lib/storm/writers/writer";
import { type Assignment, briefing, whoWeIs } from "../assignment";
import { consult } from "../consult";
import { QUALIFIER_RULE, SCOPE_RULE } from "../fact-lines";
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

// Labels of one passage make one quote if at most this many sentences lie between them.
const WIDEST_GAP = 2;

/** As many as a whole answer needs, unless the window is so small that the reply would be cut off. */
const mostFacts = (room: number) => Math.max(8, Math.min(30, Math.floor(room / 300)));

const schemaFor = (label: z.ZodString, most: number) =>
  z.object({
    facts: listOf(z.object({ labels: listOf(label, 1, 4), statement: boundedText(500) }), 0, most),
  });

/** A short answer has room for this many. */
const MOST_SHORT_FACTS = 8;

const inFull = (most: number) =>
  `Answer the question completely, in as many facts as that takes, up to ${most}, the most direct first.`;
/** Headings take some of the words, and the passages were found with a lower floor than an interview's. */
const inShort = (words: number) =>
  `Someone is waiting for a short answer: at most ${Math.round(0.8 * words)} words in all. Give the direct answer first, then only the exceptions that change it. A passage on the right subject that lacks the very thing asked for is no answer.`;

const instructions = (
  most: number,
  words?: number,
) => `You are an expert being interviewed. You answer only from the passages given, never from memory.

- ${words ? inShort(words) : inFull(most)} Read in order, their statements should make a natural answer.
- "labels" names the line that a fact rests on. Name several only if they follow one another in one paragraph and the fact needs them all, as when one says "this" of the other.
- "statement" is one sentence that says what those lines say, no more, in their language. It makes sense alone: replace "it" or "this" by what is meant.
- Keep every figure, condition and exception. ${SCOPE_RULE} Say so in the statement.
- ${QUALIFIER_RULE}
- Read on past the line that answers: include the exceptions, limits and deadlines that bear on it. If passages give different figures, give both.
- Give a list or a procedure whole and in order, a fact for each item. Naming a step brings in its whole procedure, so name none for a point that another line makes. Give an example with its outcome, or not at all.
- Leave out what does not bear on the question. If the passages do not answer it, give an empty list: that is a good answer.

${FENCE_RULE}

Reply with JSON only: {"facts": [{"labels": string[], "statement": string}]}`;

/**
 * Adds what a line cannot be quoted without, from its own paragraph: what its "this" points to, the exception after it,
 * and the rest of its example. What the answer cites elsewhere is there already.
 */
function withItsContext({ passage, unit }: LabelledUnit, answered: Set<Unit>): LabelledUnit[] {
  const paragraph = passage.units.filter(
    ({ block, kind }) => block === unit.block && kind !== "row" && kind !== "code",
  );
  const texts = paragraph.map(({ start, end }) => passage.text.slice(start, end));
  const at = paragraph.indexOf(unit);
  const example = texts.findIndex(opensExample);
  const isNeeded = (index: number) =>
    (example >= 0 && at >= example && index >= example) ||
    (index === at - 1 && pointsBack(texts[at] ?? "")) ||
    (index === at + 1 && opensException(texts[index] ?? ""));
  const added = paragraph.filter((other, index) => isNeeded(index) && !answered.has(other));
  for (const other of added) answered.add(other);
  return [unit, ...added].map((one) => ({ passage, unit: one }));
}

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
  { question, passages, words }: Parameters<Writer["answer"]>[1],
): Promise<FactDraft[]> {
  if (passages.length === 0) return [];
  const prompt = (kept: Passage[], most: number) => {
    const { lines, units } = passageLines(kept);
    const input = paragraphs(
      words ? whoWeIs(assignment) : briefing(assignment, "research"),
      fenced("passages", lines),
      `Question: ${defused(question)}`,
    );
    const asked = Math.min(most, units.size);
    const schema = jsonSchema(schemaFor(oneOf([...units.keys()]), asked));
    const steadySchema = jsonSchema(schemaFor(z.string(), asked));
    return {
      instructions: instructions(asked, words),
      input,
      schema,
      steadySchema,
      units,
      most,
      leftOut: passages.length - kept.length,
    };
  };
  const { drafts, leftOut } = await consult(assignment.chat, step, {
    job: "answer",
    replyTokens: 400 + 60 * Math.min(30, passages.flatMap(({ units }) => units).length),
    temperature: 0.1,
    compose: (room) =>
      fit(room, withinLabelLimit(passages), (kept) => prompt(kept, words ? MOST_SHORT_FACTS : mostFacts(room))),
    onText: (json) => step.showText(stringsSoFar(json, "statement").join(" ")),
    read(reply) {
      const facts = readJson(schemaFor(z.string(), 0), reply).facts.slice(0, reply.prompt.most);
      const named = (labels: string[]) => labels.flatMap((label) => reply.prompt.units.get(bareLabel(label)) ?? []);
      const answered = new Set(facts.flatMap(({ labels }) => named(labels).map(({ unit }) => unit)));
      const drafts = facts.flatMap(({ labels, statement }) =>
        draftsOf(
          named(labels).flatMap((line) => withItsContext(line, answered)),
          tidy(statement.replace(/\s*[[(]S\d+(?:, ?S\d+)*[\])]/g, ""), BRIEF_LIMITS.note),
        ),
      );
      if (facts.length > 0 && drafts.length === 0) throw unusable("None of its labels is in the passages.");
      return { drafts, leftOut: reply.prompt.leftOut };
    },
  });
  // Losing the far ends of sections and the last few hits is what the ranking is for.
  if (leftOut > passages.length * 0.75)
    step.warn(leftOutWarning(leftOut, `of a question's ${passages.length} passages`));
  return drafts;
}
