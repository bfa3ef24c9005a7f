import { z } from "zod";
import { claimsOf, mapSentences, type PlacedSentence, type Section } from "#lib/domain/article/body";
import { marker } from "#lib/domain/prose/syntax";
import { BRIEF_LIMITS } from "#lib/domain/run/brief";
import type { Step, Writer } from "#lib/storm/writers/writer";
import { type Assignment, briefing, outputLanguage } from "../assignment";
import { consult } from "../consult";
import { defused, FENCE_RULE, fenced, paragraphs } from "../fence";
import { fit, inTurns } from "../fit";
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

const schemaFor = (labels: string[]) =>
  z.object({
    title: boundedText(120),
    lead: listOf(z.object({ labels: listOf(oneOf(labels), 1, 3), sentence: boundedText(500) }), 1, 5),
    repeats: listOf(listOf(oneOf(labels), 2, 4), 0, 8),
  });

const instructions = (
  assignment: Assignment,
  words: number,
) => `You finish an article whose body is written. Each of its sentences has a label.

- "title" is short and plain, suits the kind of page, and has no figure or claim.
- "lead" is the opening summary: up to 5 sentences and ${Math.round(words)} words, which answer the reader's main question at once and make sense alone. For each, "labels" names the body's sentences that it rests on, and "sentence" says only what those say.
- Keep figures, conditions and exceptions exactly, and say which product, plan or reader a rule is for. Draw no link that the body does not draw. Do not describe the article itself.
- "repeats" lists groups of body sentences that say the very same thing; it is usually empty. Sentences that differ in a figure, a condition or whom they are for are not repeats, and steps never are.
- Write in ${outputLanguage(assignment)}, in a neutral, plain tone, and follow the house style.

${FENCE_RULE}

Reply with JSON only: {"title": string, "lead": [{"labels": string[], "sentence": string}], "repeats": string[][]}`;

function articleLines(claims: PlacedSentence[]): string[] {
  return claims.flatMap(({ sentence, block, section }, index) => {
    const context = [block.label, block.columns?.join(" | "), block.kind === "step" && "step"].filter(Boolean);
    const line = `[N${index + 1}] ${defused(`${context.length ? `(${context.join("; ")}) ` : ""}${sentence.text}`)}`;
    const heading = `${"#".repeat(section.level)} ${defused(section.heading ?? "")}`;
    return section === claims[index - 1]?.section ? [line] : ["", heading, line];
  });
}

const NO_LABELS = { facts: new Map(), links: new Map() };

/** One item of the lead as marked prose. If it holds several sentences, each cites the item's facts. */
function citing(text: string, factIds: string[]): string {
  const prose = markedProse(tidy(text, BRIEF_LIMITS.note), NO_LABELS).replace(/^[#>*+-]+\s/, "");
  return citeEachSentence(prose, factIds.map(marker).join(""));
}

/** STORM's WriteLeadSection, with the title and the search for repeats. */
export function lead(
  assignment: Assignment,
  step: Step,
  { body, words }: Parameters<Writer["lead"]>[1],
): ReturnType<Writer["lead"]> {
  const claims = claimsOf(body).filter(({ sentence, block }) => sentence.factIds.length > 0 && block.kind !== "code");
  const prompt = (kept: PlacedSentence[]) => {
    const shown = claims.filter((claim) => kept.includes(claim));
    const sentences = new Map(shown.map(({ sentence }, index) => [`N${index + 1}`, sentence]));
    const input = paragraphs(fenced("written", articleLines(shown)), briefing(assignment, "writing"));
    return {
      instructions: instructions(assignment, words),
      input,
      schema: jsonSchema(schemaFor([...sentences.keys()])),
      sentences,
    };
  };
  // A section starts with what matters most, so each keeps its opening.
  const ranked = inTurns([...Map.groupBy(claims, ({ section }) => section).values()]).slice(0, MOST_LABELS);

  return consult(assignment.chat, step, {
    job: "lead",
    replyTokens: Math.round(500 + words * 3),
    temperature: 0.3,
    compose: (room) => fit(room, ranked, prompt),
    onText: (json) => step.showText(citing(stringsSoFar(json, "sentence").join(" "), [])),
    read(reply) {
      const written = readJson(schemaFor([]), reply);
      const named = (labels: string[]) => labels.flatMap((label) => reply.prompt.sentences.get(bareLabel(label)) ?? []);
      const prose = written.lead.map(({ labels, sentence }) =>
        citing(
          sentence,
          named(labels).flatMap(({ factIds }) => factIds),
        ),
      );
      const facts = new Map(claims.flatMap(({ sentence }) => sentence.factIds.map((id) => [id, id])));
      const said = new Set<string>();
      const once = mapSentences(readProse(prose.join(" "), { ...NO_LABELS, facts }), (sentence) =>
        said.has(sentence.text) || !said.add(sentence.text) ? [] : [sentence],
      );
      const blocks = once.flatMap((section) => section.blocks);
      if (blocks.length === 0) throw unusable("Its lead was empty.");
      const lead: Section = { heading: null, level: 1, blocks };
      const repeats = written.repeats.map((labels) => [...new Set(named(labels).map(({ id }) => id))]);
      const title =
        tidy(written.title.replace(/^#+\s|\*\*|\[N\d+\]/g, ""), BRIEF_LIMITS.topic) || assignment.brief.topic;
      return { title, lead, repeats: repeats.filter((group) => group.length > 1) };
    },
  });
}
