import { z } from "zod";
import { richTextSchema } from "#lib/domain/text/rich-text";

export const textKindSchema = z.enum(["prose", "item", "step", "row", "code"]);
export type TextKind = z.infer<typeof textKindSchema>;

/** `library` is the team's own, and outranks the rest. */
export const sourceKindSchema = z.enum(["library", "wikipedia", "web", "imported"]);
export type SourceKind = z.infer<typeof sourceKindSchema>;

/** `url` is the file at that commit, if its repository has a host. */
const commitSchema = z.object({ id: z.string(), url: z.string().nullable() });
export type Commit = z.infer<typeof commitSchema>;

/** A page whose text was recognised, as WebP. */
export type PagePicture = { page: number; picture: Uint8Array };

/** One version of a file or page. It never changes; a changed file is a new document with the same origin. */
export const documentSchema = z.object({
  id: z.string(),
  collectionId: z.string().nullable(),
  source: sourceKindSchema,
  origin: z.string(),
  version: z.int(),
  title: z.string(),
  language: z.string().nullable(),
  /** Where a reader can open it: its own address, or its origin below the collection's public base address. */
  url: z.string().nullable(),
  /** When it was added or fetched, in milliseconds. */
  addedAt: z.number(),
  /** Set if it was synced from a git repository. */
  commit: commitSchema.nullish(),
});
export type Document = z.infer<typeof documentSchema>;

/** The smallest thing that can be quoted: a sentence, a table row or a code block. Offsets are into the passage. */
export const unitSchema = z.object({
  kind: textKindSchema,
  start: z.int(),
  end: z.int(),
  /** Units of one paragraph or list item share this number, which counts up through the document. */
  block: z.int(),
  /** How many list items it is nested in: 1 for an item's sub-items, and for its further paragraphs and code. */
  depth: z.int(),
  /** The words that introduce its list, table, code block or paragraph, even if they lie in an earlier passage. */
  leadIn: z.string().nullable(),
  /** The tab, box and run-in labels that govern it, outermost first. Release 0.1.0 stored none: loading adds them. */
  labels: z.array(z.string()).optional(),
  /** The items that it is nested in, each after the lead-in of its own list, outermost first. */
  parents: z.array(z.string()).optional(),
  /** Shared by numbered steps with their lead-in, warnings and nested content. A procedure never spans passages. */
  procedure: z.int().nullable(),
  /** A code block's language, as its source names it. */
  language: z.string().optional(),
  /** A row's text reads "Column: value | Column: value"; these are the values' places. */
  cells: z.array(z.object({ column: z.string(), start: z.int(), end: z.int() })).optional(),
});
export type Unit = z.infer<typeof unitSchema>;

export const passageContentSchema = richTextSchema.extend({
  headings: z.array(z.string()),
  page: z.int().nullable(),
  units: z.array(unitSchema),
});
export type PassageContent = z.infer<typeof passageContentSchema>;

/** As loaded, its link spans hold absolute addresses or paths on its site; a link that cannot be resolved has no `href`. */
export const passageSchema = passageContentSchema.extend({
  id: z.string(),
  ordinal: z.int(),
  document: documentSchema,
  /** Its text was read from a picture of its page, which is kept. */
  recognised: z.literal(true).optional(),
});
export type Passage = z.infer<typeof passageSchema>;

/** A document's table of contents, as a model of how such a subject is organised. */
export const exemplarSchema = z.object({
  title: z.string(),
  /** Null for a Wikipedia article. */
  documentId: z.string().nullable(),
  /** Each heading with the ones above it. */
  headings: z.array(z.array(z.string())),
});
export type Exemplar = z.infer<typeof exemplarSchema>;
