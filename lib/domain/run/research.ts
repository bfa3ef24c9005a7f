import { z } from "zod";
import type { Passage, Unit } from "#lib/domain/library/document";
import { BRIEF_LIMITS } from "./brief";

export const personaSchema = z.object({
  /** `p0` is the basic fact writer, `p1`… the generated ones, and `person-…` someone who asked a question. */
  id: z.string(),
  name: z.string().trim().min(1).max(BRIEF_LIMITS.topic),
  focus: z.string().trim().max(BRIEF_LIMITS.note),
});
export type Persona = z.infer<typeof personaSchema>;

export const BASIC_FACT_WRITER: Persona = { id: "p0", name: "Basic fact writer", focus: "The essentials, broadly" };

export const questionSchema = z.object({
  id: z.string(),
  personaId: z.string(),
  turn: z.int(),
  text: z.string(),
  queries: z.array(z.string()),
});
export type Question = z.infer<typeof questionSchema>;

export const factSchema = z.object({
  id: z.string(),
  questionId: z.string(),
  passageId: z.string(),
  statement: z.string(),
  /** Always `passage.text.slice(start, end)`. */
  quote: z.string(),
  start: z.int(),
  end: z.int(),
});
export type Fact = z.infer<typeof factSchema>;

/** A question with what it retrieved and learned. No facts: the expert declined. */
export type Turn = Question & {
  passageIds: string[];
  /** What query expansion added, a list for each query. */
  keywords: string[][];
  facts: Fact[];
};

/** A fact with the passage that it quotes. */
export type Evidence = { fact: Fact; passage: Passage };

export function unitsOf({ fact, passage }: Evidence): Unit[] {
  return passage.units.filter((unit) => unit.start < fact.end && unit.end > fact.start);
}

/** What stands above a quote in its source, by kind. No part repeats another. */
export type ScopeParts = {
  title: string;
  headings: string[];
  /** Such as "Customers in Norway", without the colon. A quote that opens with its label has it here too. */
  labels: string[];
  /** The items that it is nested in, each after the lead-in of its own list. */
  parents: string[];
  leadIn: string | null;
};

export function scopePartsOf(evidence: Evidence): ScopeParts {
  const { document, headings } = evidence.passage;
  const units = unitsOf(evidence);
  // A quote of several units has the scope of its first, and whatever label governs any of them.
  const labels = [...new Set(units.flatMap((unit) => unit.labels ?? []))];
  const isLabel = (line: string) => labels.includes(line.replace(/\s*[:：.。]$/, ""));
  const parents = (units[0]?.parents ?? []).filter((line) => !isLabel(line));
  const leadIn = units[0]?.leadIn ?? null;
  return {
    title: document.title,
    headings: headings.filter((heading) => heading !== document.title),
    labels,
    parents,
    leadIn: leadIn && !isLabel(leadIn) && !parents.at(-1)?.endsWith(leadIn) ? leadIn : null,
  };
}

/** Whom and what a fact is about, a line each, outermost first: title, headings, labels, parents and lead-in. */
export function scopeOf(evidence: Evidence): string[] {
  const { title, headings, labels, parents, leadIn } = scopePartsOf(evidence);
  return [...new Set([title, ...headings, ...labels, ...parents, ...(leadIn ? [leadIn] : [])])];
}

/** Names the procedure that a fact is part of, if any. */
export function procedureOf(evidence: Evidence): string | null {
  const unit = unitsOf(evidence).find(({ procedure }) => procedure !== null);
  return unit ? `${evidence.passage.id}/${unit.procedure}` : null;
}

/** The facts of a refresh belong to these two, as a run's belong to its personas. */
export const SOURCE_UPDATE: Persona = { id: "update", name: "Source update", focus: "What changed sources say now" };
export const NEW_FACTS: Persona = {
  id: "replay",
  name: "New facts",
  focus: "Earlier questions, asked of newer sources",
};

/** A fact, or all of a procedure, that a refresh found. */
export type Offer = { question: Turn; evidence: Evidence[] };

/** Some words of a passage, as if a question had surfaced them. */
export function evidenceAt(passage: Passage, { start, end }: Pick<Fact, "start" | "end">): Evidence {
  const quote = passage.text.slice(start, end);
  return { passage, fact: { id: "", questionId: "", passageId: passage.id, statement: quote, quote, start, end } };
}
