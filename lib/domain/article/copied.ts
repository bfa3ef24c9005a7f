import type { Evidence } from "#lib/domain/run/research";
import { wordCount } from "#lib/domain/text/word-count";
import { type Article, evidenceOf } from "./article";
import { claimsOf, type Sentence } from "./body";

/** Anyone would put a shorter statement in the same words. */
const FEWEST_WORDS = 8;

/** Equal for texts that differ only in case, spacing or punctuation. */
export const lettersOf = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/** The sentences that repeat a cited passage word for word, and are not set as a quotation. */
export function copiedSentences({
  sections,
  research,
}: Pick<Article, "sections" | "research">): { sentence: Sentence; from: Evidence }[] {
  const evidence = evidenceOf(research);
  return claimsOf(sections).flatMap(({ sentence, block }) => {
    if (block.quotation || block.kind === "code" || block.kind === "row") return [];
    if (wordCount(sentence.text) < FEWEST_WORDS) return [];
    const cited = sentence.factIds.flatMap((factId) => evidence.get(factId) ?? []);
    const from = cited.find(({ passage }) => lettersOf(passage.text).includes(lettersOf(sentence.text)));
    return from ? [{ sentence, from }] : [];
  });
}
