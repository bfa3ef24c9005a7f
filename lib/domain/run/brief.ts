import { z } from "zod";

export const BRIEF_LIMITS = {
  topic: 300,
  note: 2000,
  perspectives: 8,
  turns: 8,
  topK: 10,
  minWords: 100,
  words: 5000,
  sections: 6,
  /** A person may approve a longer outline than the writer would propose. */
  ownSections: 12,
} as const;

export const pageKindSchema = z.enum(["encyclopedia", "help", "how-to", "faq", "briefing"]);
export type PageKind = z.infer<typeof pageKindSchema>;

export const writerKindSchema = z.enum(["quoting", "model"]);
export type WriterKind = z.infer<typeof writerKindSchema>;

const note = z.string().trim().max(BRIEF_LIMITS.note).default("");
const names = (most: number) => z.array(z.string().trim().min(1).max(BRIEF_LIMITS.topic)).max(most).default([]);

function isLanguage(code: string): boolean {
  try {
    return new Intl.DisplayNames("en", { type: "language", fallback: "none" }).of(code) !== undefined;
  } catch {
    return false;
  }
}

/** Everything a writer decides before a run. It is frozen with the run. */
export const briefSchema = z.object({
  topic: z
    .string()
    // A pasted line break or escape code would end up in titles, file names and terminals.
    .overwrite((text) => text.replace(/\p{Cc}+/gu, " "))
    .trim()
    .min(1, "Type a topic")
    .max(
      BRIEF_LIMITS.topic,
      `Keep the topic within ${BRIEF_LIMITS.topic} characters, and put the rest under the purpose`,
    ),
  writer: writerKindSchema.default("quoting"),
  collectionIds: names(20),
  wikipedia: z.boolean().default(false),
  web: z.boolean().default(false),
  allowDomains: names(50),
  denyDomains: names(50),
  /** Origins of documents to leave out. */
  leaveOut: z.array(z.string().max(2000)).max(500).default([]),
  /** Who reads it, and what for. */
  purpose: note,
  /** The product or plan that it is about. */
  appliesTo: note,
  kind: pageKindSchema.default("help"),
  style: note,
  disciplines: names(BRIEF_LIMITS.perspectives),
  /** The writer's own section headings. */
  outline: names(BRIEF_LIMITS.ownSections),
  /** Null: the topic's own language. */
  language: z.string().refine(isLanguage, "Use a language code such as en, de or ja").nullable().default(null),
  words: z.int().min(BRIEF_LIMITS.minWords).max(BRIEF_LIMITS.words).default(1000),
  perspectives: z.int().min(0).max(BRIEF_LIMITS.perspectives).default(3),
  turns: z.int().min(1).max(BRIEF_LIMITS.turns).default(3),
  topK: z.int().min(1).max(BRIEF_LIMITS.topK).default(3),
  stopAtPersonas: z.boolean().default(false),
  stopAtOutline: z.boolean().default(false),
  /** Has the language model judge each section as well as the local checker. */
  modelJudge: z.boolean().default(false),
  /** In dollars. The run pauses before a call could pass it. */
  spendingCap: z.number().positive().nullable().default(null),
});
export type Brief = z.infer<typeof briefSchema>;
export type BriefInput = z.input<typeof briefSchema>;
