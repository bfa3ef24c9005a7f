import { z } from "zod";
import type { Revision, RevisionContent } from "../article";
import { heldBackSchema, type Section, withUniqueIds } from "../body";
import { parseProse } from "../prose/parse-prose";
import { proseMarkdown } from "../prose/prose-markdown";

/** The longest article that can be asked for is about a third of this, with its citations. */
export const DRAFT_LIMITS = { title: 300, characters: 200_000, note: 300 } as const;

/** An article as the editor holds it. */
export const draftSchema = z.object({ title: z.string(), markdown: z.string(), heldBack: z.array(heldBackSchema) });
export type Draft = z.infer<typeof draftSchema>;

/** A draft as it stood at a revision. */
export const baseSchema = draftSchema.extend({ number: z.int() });
export type Base = z.infer<typeof baseSchema>;

export const editSchema = draftSchema.extend({
  title: z.string().trim().min(1, "An article needs a title").max(DRAFT_LIMITS.title),
  markdown: z
    .string()
    .max(DRAFT_LIMITS.characters, "An article holds up to 200,000 characters")
    .refine((text) => text.trim() !== "", "An article needs some text"),
  /** The revision that the draft was made from. */
  after: z.int(),
  note: z.string().trim().max(DRAFT_LIMITS.note),
});
export type Edit = z.infer<typeof editSchema>;

export function baseOf({ number, title, sections, heldBack }: RevisionContent & Pick<Revision, "number">): Base {
  return { number, title, markdown: proseMarkdown(sections), heldBack };
}

export function sameDraft(a: Draft, b: Draft): boolean {
  return a.title === b.title && a.markdown === b.markdown && JSON.stringify(a.heldBack) === JSON.stringify(b.heldBack);
}

/** A section that was not touched stays exactly as stored, even where Markdown could not say all of it. */
export function contentOf({ title, markdown, heldBack }: Draft, stored: Section[]): RevisionContent {
  if (markdown === proseMarkdown(stored)) return { title, sections: stored, heldBack };
  const untouched = new Map(stored.map((section) => [proseMarkdown([section]), section]));
  const sections = parseProse(markdown).map((section) => untouched.get(proseMarkdown([section])) ?? section);
  return { title, sections: withUniqueIds(sections), heldBack };
}
