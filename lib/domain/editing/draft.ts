import { z } from "zod";
import type { Revision, RevisionContent } from "#lib/domain/article/article";
import { heldBackSchema, type Section, withUniqueIds } from "#lib/domain/article/body";
import { proseMarkdown } from "../prose/prose-markdown";
import { assertKept, typedSections } from "./typed-markdown";

/** The longest article that can be asked for is about a third of this, with its citations. */
export const DRAFT_LIMITS = { title: 300, characters: 200_000, lines: 3000, marks: 1000, note: 300 } as const;

const MARK = /[*>[\]]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|(?<!\S)(?:[-+]|\d{1,9}[.)])(?=\s)/gu;

/** Reading Markdown takes time by the square of a block's marks, and a save must not stall the server. */
function quickToRead(markdown: string): boolean {
  const blocks = markdown.replace(/\[@\w{1,40}\]/g, "").split(/\n\r?\n/);
  return blocks.reduce((sum, block) => sum + (block.match(MARK)?.length ?? 0) ** 2, 0) <= DRAFT_LIMITS.marks ** 2;
}

/** An article as the editor holds it. */
export const draftSchema = z.object({ title: z.string(), markdown: z.string(), heldBack: z.array(heldBackSchema) });
export type Draft = z.infer<typeof draftSchema>;

/** A draft as it stood at a revision. */
export const baseSchema = draftSchema.extend({ number: z.int() });
export type Base = z.infer<typeof baseSchema>;

/** Typing that the browser keeps, with the revision that it began from. */
export const unsavedSchema = z.object({ base: baseSchema, draft: draftSchema });
export type Unsaved = z.infer<typeof unsavedSchema>;

export const editSchema = draftSchema.extend({
  title: z.string().trim().min(1, "An article needs a title").max(DRAFT_LIMITS.title),
  markdown: z
    .string()
    .max(DRAFT_LIMITS.characters, "An article holds up to 200,000 characters")
    .refine((text) => text.trim() !== "", "An article needs some text")
    .refine((text) => text.split(/\r\n?|\n/).length <= DRAFT_LIMITS.lines, "An article holds up to 3,000 lines")
    .refine(quickToRead, "Too many marks such as * and [ stand together. Split the longest paragraph, list or table"),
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
  const typed = typedSections(markdown);
  assertKept(markdown, typed);
  const untouched = new Map(stored.map((section) => [proseMarkdown([section]), section]));
  const sections = typed.map((section) => untouched.get(proseMarkdown([section])) ?? section);
  return { title, sections: withUniqueIds(sections), heldBack };
}
