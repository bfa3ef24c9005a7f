import { z } from "zod";
import { revisionContentSchema } from "#lib/domain/article/article";
import { heldBackSchema, sectionSchema, sentenceSchema } from "#lib/domain/article/body";
import { pairSchema } from "#lib/domain/disagreements/entry";
import { exemplarSchema, type Passage, sourceKindSchema } from "#lib/domain/library/document";
import { syncReportSchema } from "#lib/domain/library/source";
import { outlineSchema } from "./outline";
import { factSchema, personaSchema, questionSchema } from "./research";
import { runStatusSchema } from "./run";

export const hitSchema = z.object({
  passageId: z.string(),
  documentId: z.string(),
  title: z.string(),
  source: sourceKindSchema,
});
export type Hit = z.infer<typeof hitSchema>;

export function hitOf({ id, document }: Passage): Hit {
  return { passageId: id, documentId: document.id, title: document.title, source: document.source };
}

const event = <Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
  z.object({
    type: z.literal(type),
    /** What went less than well in this step, for the writer to see. */
    warnings: z.array(z.string()).optional(),
    ...shape,
  });

/** The model's reply was unusable, so this says nothing about the sources. */
const skipped = z.literal(true).optional();
const written = { sections: z.array(sectionSchema), heldBack: z.array(heldBackSchema) };

export const runEventSchema = z.discriminatedUnion("type", [
  event("status.changed", { status: runStatusSchema, message: z.string().nullable() }),
  event("topics.found", { subjects: z.array(z.string()) }),
  event("exemplars.found", { exemplars: z.array(exemplarSchema) }),
  /** Both hold the whole panel, the basic fact writer first. */
  event("personas.chosen", {
    personas: z.array(personaSchema),
    /** The first question of each persona that came with one, by its id. */
    openings: z.record(z.string(), questionSchema.pick({ text: true, queries: true })).optional(),
  }),
  event("personas.approved", { personas: z.array(personaSchema) }),
  event("interview.started", { persona: personaSchema }),
  event("question.asked", { question: questionSchema }),
  event("passages.retrieved", {
    questionId: z.string(),
    hits: z.array(hitSchema),
    keywords: z.array(z.array(z.string())),
  }),
  /** No facts: the expert declined. */
  event("question.answered", { questionId: z.string(), facts: z.array(factSchema), skipped }),
  /** In place of a question: the persona has nothing more to ask. */
  event("interview.ended", { personaId: z.string(), skipped }),
  /** The questions that people had asked, and had answered, by the time the interviews ended. */
  event("questions.joined", { questionIds: z.array(z.string()) }),
  event("outline.drafted", { outline: outlineSchema }),
  event("outline.revised", { outline: outlineSchema }),
  event("outline.approved", { outline: outlineSchema }),
  /** No approved section had any facts, so the run waits again, with the outline that it had proposed. */
  event("outline.returned", { reason: z.string(), outline: outlineSchema }),
  /** The sections that will be written, each with its facts. */
  event("outline.settled", { outline: outlineSchema }),
  /** `index` is its place in the settled outline; `sections` is the section and its subsections. */
  event("section.written", { index: z.int(), ...written }),
  event("lead.written", {
    title: z.string(),
    repeats: z.array(z.array(z.string())),
    /** What replaces a sentence of the body, which was wrong or incomplete beside the rest. */
    corrections: z.array(z.object({ sentenceId: z.string(), sentences: z.array(sentenceSchema) })).optional(),
    ...written,
  }),
  /** Stores a revision. */
  event("article.published", { content: revisionContentSchema, note: z.string(), after: z.int() }),
  /** The language model's opinion on one section's sentences. */
  event("section.judged", {
    doubts: z.array(
      z.object({
        sentenceId: z.string(),
        verdict: z.enum(["partial", "unsupported", "contradicted"]),
        reason: z.string(),
      }),
    ),
  }),
  event("article.checked", {}),
  /** `error` says why there is no result. */
  event("page.verified", { name: z.string(), pageId: z.string().nullable(), error: z.string().nullable() }),
  /** Where one document disagrees with the rest of its collection. */
  event("document.compared", { pairs: z.array(pairSchema) }),
  event("source.synced", { report: syncReportSchema }),
  /** One question of a gaps run. Its answer is stored apart, where erasing a document can reach it. */
  event("question.checked", { answered: z.boolean() }),
  /** Never stored: it stands in for a row that fits none of the above. */
  event("event.unreadable", {}),
  /** The language model's second opinion: the flagged sentences that it finds sound, and why. */
  event("flags.reviewed", { cleared: z.array(z.object({ sentenceId: z.string(), reason: z.string() })) }),
]);

export type RunEvent = z.infer<typeof runEventSchema>;
export type EventOf<Type extends RunEvent["type"]> = Extract<RunEvent, { type: Type }>;

/** As stored and streamed. `seq` counts from 1, and `step` is the key of the step that it finishes. */
export type StoredEvent = RunEvent & { seq: number; at: number; step: string | null };

/**
 * What is in the making, by step key: streamed text, or a note on what the step waits for.
 * Each message replaces the last, and none is stored as an event.
 */
export type Scratch = { type: "scratch"; steps: Record<string, { text: string; note: string | null }> };

export const stepKeys = {
  turn: (personaId: string, turn: number, step: "ask" | "retrieve" | "answer") => `${personaId}/t${turn}/${step}`,
  section: (index: number) => `section/${index}`,
  lead: "lead",
  approval: (stop: "personas" | "outline", returns = 0) => `${stop}/approval${returns ? `/${returns}` : ""}`,
};
