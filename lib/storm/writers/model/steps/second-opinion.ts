import { z } from "zod";
import type { FlaggedSentence, Step, Writer } from "#lib/storm/writers/writer";
import { type Assignment, outputLanguage, whoWeIs } from "../assignment";
import { consult } from "../consult";
import { defused, FENCE_RULE, fenced, paragraphs } from "../fence";
import { fit, leftOutWarning } from "../fit";
import { bareLabel, boundedText, jsonSchema, listOf, MOST_LABELS, oneOf, readJson, tidy } from "../reply";
import { sentenceLines } from "../sentence-lines";

type SecondOpinion = NonNullable<Writer["secondOpinion"]>;

// The reason comes before the verdict, so that the verdict can follow from it.
const schemaFor = (labels: string[]) =>
  z.object({
    opinions: listOf(
      z.object({ label: oneOf(labels), reason: boundedText(400), sound: z.boolean() }),
      0,
      Math.max(1, labels.length),
    ),
  });

const instructions = (
  assignment: Assignment,
) => `You are a fact checker. An automatic check has flagged these sentences of an article, and it is often wrong. Compare each with the evidence under it, and with nothing else: not with what you know.

- "sound" is true only if the evidence says everything that the sentence says, read with what it stands under or introduces, and every "Flag" line is mistaken. A faithful paraphrase or translation is sound.
- It is false if the sentence adds something, drops a condition, an exception or a word that narrows a noun, promises more, names another party, draws a link that the evidence does not draw, or states for everyone what holds for one product, plan, place or kind of reader. The brackets after "Evidence" show whom that evidence is about.
- If you are unsure, it is false: a person will then read it.
- "reason" is one sentence in ${outputLanguage(assignment)} for that person. It names the words of the evidence that settle the flag.

${FENCE_RULE}

Reply with JSON only: {"opinions": [{"label": string, "reason": string, "sound": boolean}]}`;

/** The language model's opinion on the flagged sentences of an article, in one call. */
export async function secondOpinion(
  assignment: Assignment,
  step: Step,
  { title, flagged, evidence }: Parameters<SecondOpinion>[1],
): ReturnType<SecondOpinion> {
  const prompt = (kept: FlaggedSentence[]) => {
    const ids = new Map(kept.map(({ sentence }, index) => [`N${index + 1}`, sentence.id]));
    const lines = kept.flatMap((one, index) => [
      ...sentenceLines(`N${index + 1}`, one, evidence),
      ...one.reasons.map((reason) => `Flag: ${defused(reason)}`),
    ]);
    const input = paragraphs(
      whoWeIs(assignment),
      fenced("sentences", [`The article's title: ${defused(title)}`, ...lines]),
    );
    return { instructions: instructions(assignment), input, schema: jsonSchema(schemaFor([...ids.keys()])), ids };
  };

  const { cleared, read } = await consult(assignment.chat, step, {
    job: "second-opinion",
    replyTokens: 200 + 90 * flagged.length,
    temperature: 0,
    compose: (room) => fit(room, flagged.slice(0, MOST_LABELS), prompt),
    read(reply) {
      const opinions = Map.groupBy(readJson(schemaFor([]), reply).opinions, ({ label }) => bareLabel(label));
      const cleared = [...reply.prompt.ids].flatMap(([label, sentenceId]) => {
        const given = opinions.get(label) ?? [];
        const reason = tidy(given[0]?.reason ?? "", 400);
        return reason && given.every(({ sound }) => sound) ? [{ sentenceId, reason }] : [];
      });
      return { cleared, read: reply.prompt.ids.size };
    },
  });
  if (read < flagged.length) step.warn(leftOutWarning(flagged.length - read, "of the flagged sentences"));
  return cleared;
}
