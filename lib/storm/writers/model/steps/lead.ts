import { z } from "zod";
import { claimsOf, type PlacedSentence, type Section, type Sentence } from "#lib/domain/article/body";
import { endsInColon } from "#lib/domain/article/connectives";
import { marker } from "#lib/domain/prose/syntax";
import { BRIEF_LIMITS } from "#lib/domain/run/brief";
import type { Evidence } from "#lib/domain/run/research";
import { citedBy } from "#lib/storm/evidence/faults";
import type { Closing, Step, Writer } from "#lib/storm/writers/writer";
import { type Assignment, briefing, outputLanguage } from "../assignment";
import { consult } from "../consult";
import { DIFFERENCE_RULE, factLines, type Labels, QUALIFIER_RULE, SCOPE_RULE, withoutOverlaps } from "../fact-lines";
import { defused, FENCE_RULE, fenced, paragraphs } from "../fence";
import { fit, inTurns, leftOutWarning } from "../fit";
import { citeEachSentence, markedProse, readProse } from "../read-prose";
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

const MOST_CORRECTIONS = 8;

function schemaFor(sentences: string[], facts: string[]) {
  // Each list stands twice. Past the limit on a schema's values, the labels are left to the model.
  const labelOf = (labels: string[]) => (sentences.length + facts.length > MOST_LABELS ? z.string() : oneOf(labels));
  const cited = z.object({ labels: listOf(labelOf(facts), 1, 4), sentence: boundedText(500) });
  return z.object({
    corrections: listOf(z.object({ replace: labelOf(sentences), with: listOf(cited, 1, 3) }), 0, MOST_CORRECTIONS),
    repeats: listOf(listOf(labelOf(sentences), 2, 4), 0, 12),
    title: boundedText(120),
    lead: listOf(cited, 1, 5),
  });
}
/** A model that is held to no schema leaves out what is empty. */
const replySchema = schemaFor([], []).partial({ corrections: true, repeats: true });

const instructions = (
  assignment: Assignment,
  words: number,
) => `You finish an article. Several writers wrote its sections apart, and you are the first to read it whole. Its sentences have labels such as N1, and end with the facts that they cite, such as F1. Some facts are cited by none. ${SCOPE_RULE}

"corrections" replaces a sentence by up to 3 others. Give one only for these faults, and leave style alone:
- The article, or an uncited fact, gives a different figure for what a reader would take to be the same thing. Settle it in one place. ${DIFFERENCE_RULE}
- A sentence states for everyone what its fact holds for some. Say for whom.
- A noun has lost a word that narrows it in the fact. Compare each sentence's nouns with its facts' for this, above all where the article deals with several kinds of the thing. Put the word back.
- An "it", "its", "this" or "the same" points to nothing, or to the wrong thing. Name what is meant.
- A sentence states a rule, and the article lacks a fact's exception or condition to it. Keep the rule and add that.

"repeats" lists groups of sentences that say the same thing: first the one to keep, which says all that the others say. Sentences that differ in a figure, a condition or whom they are for are not repeats, and steps never are.

"title" is short and plain, suits the kind of page, has no figure or claim, and does not echo a heading.

"lead" is the opening summary: up to 5 sentences and about ${Math.round(words)} words, which answer the reader's main question at once and make sense alone.
- A reader may read nothing else. Never state a rule without its main exception or condition, wherever in the facts that stands. Rather state fewer rules. If the facts exclude someone or something from the subject as a whole, say so.
- The first section follows at once, so do not retell it. Sum up across the sections, joining related points and leaving the detail to them. No sentence may be one of the body's, copied or lightly reworded. Do not describe the article itself.

For each sentence that you write, "labels" names all the facts that it rests on, and "sentence" says only what those say. Keep figures exactly, calculate nothing, and draw no link that the facts do not draw. ${QUALIFIER_RULE} Keep \`code\` and links in the form [words](L1). Write in ${outputLanguage(assignment)}, in the body's voice.${assignment.brief.style ? " Follow the house style." : ""}

${FENCE_RULE}

Reply with JSON only: {"corrections": [{"replace": string, "with": [{"labels": string[], "sentence": string}]}], "repeats": string[][], "title": string, "lead": [{"labels": string[], "sentence": string}]}`;

/** The body as a reader sees it, lead-ins and all. */
function articleLines(shown: PlacedSentence[], labels: Labels): string[] {
  const labelOf = new Map([...labels.facts].map(([label, id]) => [id, `[${label}]`]));
  return shown.flatMap(({ sentence, block, section }, index) => {
    const before = shown[index - 1];
    const leadIn = section.blocks[section.blocks.indexOf(block) - 1]?.sentences.at(-1);
    const kind = {
      prose: block.quotation && "quotation",
      item: "list item",
      step: "step",
      row: "table row",
      code: "code",
    }[block.kind];
    const context = [kind, block.depth > 0 && "nested", block.label, block.columns?.join(" | ")].filter(Boolean);
    const text = defused(`${context.length ? `(${context.join("; ")}) ` : ""}${sentence.text}`);
    return [
      ...(section === before?.section ? [] : ["", `${"#".repeat(section.level)} ${defused(section.heading ?? "")}`]),
      ...(leadIn?.leadIn && block !== before?.block ? [`Introduced by: ${defused(leadIn.text)}`] : []),
      `[N${index + 1}] ${text} ${sentence.factIds.map((id) => labelOf.get(id) ?? "").join("")}`,
    ];
  });
}

/** One item of the reply as marked prose. If it holds several sentences, each cites the item's facts. */
function citing(text: string, factIds: string[], links: Labels["links"]): string {
  const prose = markedProse(tidy(text, BRIEF_LIMITS.note), { facts: new Map(), links }).replace(/^[#>*+-]+\s/, "");
  return citeEachSentence(prose, factIds.map(marker).join(""));
}

/** Other words cannot stand in a table's row, in code, in a quotation, or where a list needs its lead-in. */
const isCorrectable = ({ block, sentence }: PlacedSentence) =>
  block.kind !== "row" && block.kind !== "code" && !block.quotation && !endsInColon(sentence.text);

function closingOf(
  written: z.infer<typeof replySchema>,
  { sentences, labels }: { sentences: Map<string, PlacedSentence>; labels: Labels },
): Closing {
  const named = (label: string) => sentences.get(bareLabel(label));
  // A sentence's label stands for its facts.
  const factsOf = (label: string) => labels.facts.get(bareLabel(label)) ?? named(label)?.sentence.factIds ?? [];
  const read = (items: typeof written.lead): Sentence[] => {
    const prose = items.map((item) => citing(item.sentence, item.labels.flatMap(factsOf), labels.links));
    const all = readProse(prose.join(" "), labels).flatMap(({ blocks }) => blocks.flatMap((block) => block.sentences));
    return all.filter(({ text }, index) => all.findIndex((other) => other.text === text) === index);
  };

  const opening = read(written.lead);
  if (opening.length === 0) throw unusable("Its lead was empty.");
  const lead: Section = { heading: null, level: 1, blocks: [{ kind: "prose", depth: 0, sentences: opening }] };
  const corrections = (written.corrections ?? []).slice(0, MOST_CORRECTIONS).flatMap((correction) => {
    const [target, sentences] = [named(correction.replace), read(correction.with)];
    return target && isCorrectable(target) && sentences.length ? [{ sentenceId: target.sentence.id, sentences }] : [];
  });
  const repeats = (written.repeats ?? []).map((group) => [
    ...new Set(group.flatMap((label) => named(label)?.sentence.id ?? [])),
  ]);
  const title = tidy(written.title.replace(/^#+\s|\*\*|\[[NF]\d+\]/g, ""), BRIEF_LIMITS.topic);
  return { title, lead, corrections, repeats: repeats.filter((group) => group.length > 1) };
}

/** STORM's WriteLeadSection and PolishPage in one call, which reads the whole article with its facts. */
export async function lead(
  assignment: Assignment,
  step: Step,
  { body, evidence, unused, words, complain }: Parameters<Writer["lead"]>[1],
): Promise<Closing> {
  const claims = claimsOf(body).filter(({ sentence }) => sentence.factIds.length > 0);
  const uncited = withoutOverlaps(unused, [...evidence, ...unused]);
  const prompt = (kept: (PlacedSentence | Evidence)[]) => {
    const shown = claims.filter((claim) => kept.includes(claim));
    const cited = citedBy(
      shown.map(({ sentence }) => sentence),
      evidence,
    );
    const { lines, labels } = factLines([...cited, ...uncited.filter((one) => kept.includes(one))], {
      meanings: false,
    });
    const sentences = new Map(shown.map((claim, index) => [`N${index + 1}`, claim]));
    return {
      instructions: instructions(assignment, words),
      input: paragraphs(
        briefing(assignment, "writing"),
        fenced("facts", lines),
        fenced("written", articleLines(shown, labels)),
      ),
      schema: jsonSchema(schemaFor([...sentences.keys()], [...labels.facts.keys()])),
      sentences,
      labels,
    };
  };
  // A section starts with what matters most, so each keeps its opening. Uncited facts take what room is left.
  const ranked = [...inTurns([...Map.groupBy(claims, ({ section }) => section).values()]), ...uncited];

  const { closing, shown } = await consult(assignment.chat, step, {
    job: "lead",
    replyTokens: Math.round(500 + words * 3 + Math.min(claims.length * 25, 1200)),
    temperature: 0.3,
    compose: (room) => fit(room, ranked.slice(0, MOST_LABELS), prompt),
    onText: (json) =>
      step.showText(citing(stringsSoFar(json.split('"lead"')[1] ?? "", "sentence").join(" "), [], new Map())),
    read: (reply) => ({
      closing: closingOf(readJson(replySchema, reply), reply.prompt),
      shown: reply.prompt.sentences.size,
    }),
    mends: true,
    complain: async ({ closing }) => (await complain?.(closing)) ?? null,
  });
  if (shown < claims.length) step.warn(leftOutWarning(claims.length - shown, "of the sentences for the closing read"));
  return closing;
}
