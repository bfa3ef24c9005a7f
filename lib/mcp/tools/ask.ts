import { z } from "zod";
import { answerSchema, askedSchema } from "#lib/domain/ask/answer";
import { briefSchema } from "#lib/domain/run/brief";
import { question } from "#lib/operations/ask";
import { collectionField, spendingCapField, tool, urlField, urlOf } from "../tool";

const { answered, answer, warnings } = answerSchema.shape;
const quotation = z.object({ origin: z.string(), headings: z.array(z.string()), quote: z.string() });

export const ask = tool({
  name: "ask",
  title: "Ask the sources",
  description:
    "A short answer from the sources alone, with the quote behind each sentence. If they do not say, answered is false: tell the user so.",
  spends: 'only with writer "model", on the team\'s language model',
  input: {
    question: askedSchema.describe("One whole question"),
    collection: collectionField,
    writer: briefSchema.shape.writer.describe("quoting answers in the sources' own sentences, for free"),
    spendingCap: spendingCapField,
  },
  output: {
    answered,
    answer,
    sentences: z.array(z.object({ text: z.string(), evidence: z.array(quotation) })),
    disagreements: z
      .array(z.object({ reason: z.string(), evidence: z.array(quotation) }))
      .describe("Where sources contradict each other. Pass these on with the answer."),
    nearest: z.array(quotation).describe("If not answered, the sections that come nearest. They are no answer."),
    warnings,
    url: urlField,
  },
  async call(input, call) {
    const { member, signal, progress } = call;
    const answer = await question(member, {
      ...input,
      signal,
      onProgress: (step) => "note" in step && progress(step.note),
    });
    return { ...answer, url: urlOf(call, `/answers/${answer.id}`) };
  },
});
