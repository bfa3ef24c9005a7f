import { z } from "zod";
import { verdictSchema } from "#lib/domain/checking/verdict";
import { BRIEF_LIMITS, writerKindSchema } from "#lib/domain/run/brief";
import type { Evidence } from "#lib/domain/run/research";

export const ANSWER_WORDS = 100;
export const CUT_SHORT = `The whole answer is longer than ${ANSWER_WORDS} words. Read the rest in its source.`;

export const askedSchema = z
  .string()
  // A pasted line break or escape code would end up in terminals and lists.
  .overwrite((text) => text.replace(/[\s\p{Cc}]+/gu, " "))
  .trim()
  .min(1, "Type a question")
  .max(BRIEF_LIMITS.note);

/** A source's words and where they stand. `quote` is the passage's text from `start` to `end`. */
const quotationSchema = z.object({
  origin: z.string(),
  quote: z.string(),
  title: z.string(),
  headings: z.array(z.string()),
  url: z.string().nullable(),
  documentId: z.string(),
  passageId: z.string(),
  start: z.int(),
  end: z.int(),
});
export type Quotation = z.infer<typeof quotationSchema>;

export const answerSchema = z.object({
  question: z.string(),
  answered: z.boolean(),
  /** The sentences as plain text, each after its scope. Empty if not answered. */
  answer: z.string(),
  sentences: z.array(
    z.object({
      text: z.string(),
      /** Whom or what it holds for, such as "Annual plans", where the sentence does not say. Set where that changes. */
      scope: z.string().nullable(),
      verdict: verdictSchema,
      evidence: z.array(quotationSchema),
    }),
  ),
  /** Each has a quote of the answer, and then one that says otherwise. */
  disagreements: z.array(z.object({ reason: z.string(), evidence: z.array(quotationSchema) })),
  /** If not answered, the sections that come nearest, each with its closest sentence. */
  nearest: z.array(quotationSchema),
  warnings: z.array(z.string()),
  writer: writerKindSchema,
  /** The run whose ledger holds the language model's calls. */
  runId: z.string().nullable(),
});
export type Answer = z.infer<typeof answerSchema>;

/** What comes before an answer. A `draft` is a language model's whole text so far, and is not checked yet. */
export type AnswerProgress = { note: string } | { draft: string };

export function quotationOf({ fact: { quote, start, end }, passage }: Evidence): Quotation {
  const { id: documentId, origin, title, url } = passage.document;
  const headings = passage.headings.filter((heading) => heading !== title);
  return { origin, quote, title, headings, url, documentId, passageId: passage.id, start, end };
}
