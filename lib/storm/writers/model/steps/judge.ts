import { z } from "zod";
import { claimsOf, type PlacedSentence, type Section } from "#lib/domain/article/body";
import type { EventOf } from "#lib/domain/run/events";
import type { Evidence } from "#lib/domain/run/research";
import { citedBy } from "#lib/storm/evidence/faults";
import type { Step } from "#lib/storm/writers/writer";
import { type Assignment, outputLanguage, whoWeIs } from "../assignment";
import { consult } from "../consult";
import { FENCE_RULE, fenced, paragraphs } from "../fence";
import { fit, leftOutWarning } from "../fit";
import { bareLabel, boundedText, jsonSchema, listOf, MOST_LABELS, oneOf, readJson, tidy } from "../reply";
import { sentenceLines } from "../sentence-lines";

export type Doubts = EventOf<"section.judged">["doubts"];
export type JudgeInput = { section: Section[]; evidence: Evidence[] };

// The reason comes before the verdict, so that the verdict can follow from it.
const schemaFor = (labels: string[]) =>
  z.object({
    doubts: listOf(
      z.object({
        label: oneOf(labels),
        reason: boundedText(400),
        verdict: z.enum(["partial", "unsupported", "contradicted"]),
      }),
      0,
      Math.max(1, labels.length),
    ),
  });

const instructions = (
  assignment: Assignment,
) => `You are a fact checker. Compare each labelled sentence with the evidence under it, and with nothing else: not with what you know, and not with another sentence's evidence.

List only the sentences that their evidence does not fully support.
- "contradicted": the evidence says otherwise, for instance another figure, date or party, or the opposite.
- "unsupported": the evidence does not say it.
- "partial": it adds something, drops a condition, an exception or a word that narrows a noun, draws a link that the evidence does not draw, or states for everyone what holds for one product, plan or kind of reader.

A faithful paraphrase or translation is supported. "reason" is one sentence in ${outputLanguage(assignment)} that tells a reviewer which words differ. If every sentence is supported, give an empty list.

${FENCE_RULE}

Reply with JSON only: {"doubts": [{"label": string, "reason": string, "verdict": "partial" or "unsupported" or "contradicted"}]}`;

/** The language model's doubts about one section, in one call. */
export async function judge(assignment: Assignment, step: Step, { section, evidence }: JudgeInput): Promise<Doubts> {
  const claims = claimsOf(section).filter(({ sentence }) => citedBy([sentence], evidence).length > 0);
  if (claims.length === 0) return [];

  const prompt = (kept: PlacedSentence[]) => {
    const ids = new Map(kept.map(({ sentence }, index) => [`N${index + 1}`, sentence.id]));
    const lines = kept.flatMap((claim, index) => sentenceLines(`N${index + 1}`, claim, evidence));
    const schema = jsonSchema(schemaFor([...ids.keys()]));
    const input = paragraphs(whoWeIs(assignment), fenced("sentences", lines));
    return { instructions: instructions(assignment), input, schema, ids };
  };

  const { doubts, judged } = await consult(assignment.chat, step, {
    job: "judge",
    replyTokens: 200 + 60 * claims.length,
    temperature: 0,
    compose: (room) => fit(room, claims.slice(0, MOST_LABELS), prompt),
    read(reply) {
      const doubts = readJson(schemaFor([]), reply).doubts.flatMap(({ label, verdict, reason }) => {
        const sentenceId = reply.prompt.ids.get(bareLabel(label));
        return sentenceId ? [{ sentenceId, verdict, reason: tidy(reason, 400) }] : [];
      });
      return { doubts, judged: reply.prompt.ids.size };
    },
  });
  if (judged < claims.length) step.warn(leftOutWarning(claims.length - judged, "of the sentences for the judge"));
  return [...new Map(doubts.map((doubt) => [doubt.sentenceId, doubt])).values()];
}
