import { z } from "zod";
import { contentId } from "#lib/domain/ids";
import { textKindSchema } from "#lib/domain/library/document";
import { directionOf } from "#lib/domain/text/language";
import { type RichText, richTextSchema } from "#lib/domain/text/rich-text";

export const sentenceSchema = richTextSchema.extend({
  /** Made from its text and facts, so verdicts and decisions follow it across revisions until either changes. */
  id: z.string(),
  factIds: z.array(z.string()),
  /** In a row, whose text reads "value | value": each cell's place. */
  cells: z.array(z.object({ start: z.int(), end: z.int() })).optional(),
  /** Set on an uncited lead-in that claims nothing. It is shown, but not checked or counted. */
  leadIn: z.literal(true).optional(),
});
export type Sentence = z.infer<typeof sentenceSchema>;

/**
 * A paragraph, one list item, a whole table (kind `row`, a sentence a row) or a code block (one sentence).
 * Neighbouring items or steps form a list. Any block with a depth above 0 is nested in the item before it.
 */
export const blockSchema = z.object({
  kind: textKindSchema,
  depth: z.int(),
  sentences: z.array(sentenceSchema),
  /** A bold run-in label, such as whom a rule is for. */
  label: z.string().optional(),
  /** Shown as a marked quotation. */
  quotation: z.literal(true).optional(),
  columns: z.array(z.string()).optional(),
  /** On a step that opens a list of its own: the number that it counts from. */
  start: z.int().optional(),
  /** Of a code block: what follows its opening fence. */
  language: z.string().optional(),
});
export type Block = z.infer<typeof blockSchema>;

/** The lead has no heading and level 1; sections have level 2, and subsections follow them with level 3. */
export const sectionSchema = z.object({ heading: z.string().nullable(), level: z.int(), blocks: z.array(blockSchema) });
export type Section = z.infer<typeof sectionSchema>;

export const heldBackSchema = z.object({
  text: z.string(),
  reason: z.string(),
  factIds: z.array(z.string()),
  /** The section that it was drafted for; null for the lead. */
  heading: z.string().nullable(),
});
export type HeldBack = z.infer<typeof heldBackSchema>;

export function makeSentence({ text, spans }: RichText, factIds: string[]): Sentence {
  const cited = [...new Set(factIds)];
  return { id: contentId(JSON.stringify([text, cited.toSorted()])), text, spans, factIds: cited };
}

/** Tells apart sentences that say the same on the same evidence, as a lead and its body may. */
export function withUniqueIds(sections: Section[]): Section[] {
  const seen = new Map<string, number>();
  return mapSentences(sections, (sentence) => {
    const { id } = makeSentence(sentence, sentence.factIds);
    const count = (seen.get(id) ?? 0) + 1;
    seen.set(id, count);
    return [{ ...sentence, id: count === 1 ? id : `${id}-${count}` }];
  });
}

/** Replaces each sentence by none, one or several, and drops the blocks that this empties. */
export function mapSentences(
  sections: Section[],
  change: (sentence: Sentence, block: Block, section: Section) => Sentence[],
): Section[] {
  return sections.map((section) => ({
    ...section,
    blocks: section.blocks
      .map((block) => ({
        ...block,
        sentences: block.sentences.flatMap((sentence) => change(sentence, block, section)),
      }))
      .filter((block) => block.sentences.length > 0),
  }));
}

export type PlacedSentence = { sentence: Sentence; block: Block; section: Section };

/** Every sentence that claims something, in reading order. */
export function claimsOf(sections: Section[]): PlacedSentence[] {
  return sections.flatMap((section) =>
    section.blocks.flatMap((block) =>
      block.sentences.filter((sentence) => !sentence.leadIn).map((sentence) => ({ sentence, block, section })),
    ),
  );
}

/** The number that each cited fact shows, by first appearance. */
export function citationNumbers(sections: Section[]): Map<string, number> {
  const factIds = new Set(claimsOf(sections).flatMap(({ sentence }) => sentence.factIds));
  return new Map([...factIds].map((factId, index) => [factId, index + 1]));
}

/** The section at `index` with the subsections that follow it. */
export function withSubsections(sections: Section[], index: number): Section[] {
  const end = sections.findIndex((later, at) => at > index && later.level <= 2);
  return sections.slice(index, end < 0 ? undefined : end);
}

export function directionOfSections(sections: Section[]): "ltr" | "rtl" {
  const words = claimsOf(sections).filter(({ block }) => block.kind !== "code");
  return directionOf(words.map(({ sentence }) => sentence.text).join(" "));
}
