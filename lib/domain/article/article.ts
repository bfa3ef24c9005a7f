import { z } from "zod";
import type { Finding } from "#lib/domain/checking/verdict";
import type { Passage } from "#lib/domain/library/document";
import type { Brief, WriterKind } from "#lib/domain/run/brief";
import type { Evidence, Persona, Turn } from "#lib/domain/run/research";
import { heldBackSchema, sectionSchema } from "./body";

export const revisionContentSchema = z.object({
  title: z.string(),
  sections: z.array(sectionSchema),
  heldBack: z.array(heldBackSchema),
});
export type RevisionContent = z.infer<typeof revisionContentSchema>;

/** As an address or a command gives it. Left out, it means the latest. */
export const revisionNumberSchema = z.coerce.number("A revision is a number, from 1").int().min(1).optional();

/** One saved state of an article. It never changes. */
export type Revision = RevisionContent & { number: number; author: string; note: string; savedAt: number };

/** Everything that the runs of one article asked, retrieved and learned. */
export type Research = { personas: Persona[]; turns: Turn[]; passages: Passage[] };

/** An article at one revision, with its whole trail. Pages and exports are made from this. */
export type Article = Revision & {
  id: string;
  /** The run that first wrote it. */
  runId: string;
  brief: Brief;
  writer: WriterKind | "imported";
  latestRevision: number;
  archived: boolean;
  /** What a reader of the draft should know: thin evidence, an echo panel, a dropped section. */
  warnings: string[];
  research: Research;
  /** By sentence id. A sentence without one is unchecked. */
  findings: Record<string, Finding>;
};

/** Every fact of the research with its passage, by fact id. */
export function evidenceOf({ turns, passages }: Pick<Research, "turns" | "passages">): Map<string, Evidence> {
  const byId = new Map(passages.map((passage) => [passage.id, passage]));
  const evidence = new Map<string, Evidence>();
  for (const fact of turns.flatMap((turn) => turn.facts)) {
    const passage = byId.get(fact.passageId);
    if (passage) evidence.set(fact.id, { fact, passage });
  }
  return evidence;
}
