import { claimsOf, makeSentence, mapSentences, type PlacedSentence, type Section } from "#lib/domain/article/body";
import { missingDetails } from "#lib/domain/checking/details";
import { type Evidence, procedureOf } from "#lib/domain/run/research";
import { stems } from "#lib/domain/text/words";

/** The share of a sentence's words that the one it is said to repeat must have too. */
const SHARED_WORDS = 0.6;
const NEGATION = /\b(?:not|no|never|cannot|without|nicht|kein\w*|pas)\b|n['’]t\b|[不没無无]|ない|ません/giu;

const normal = (text: string) =>
  text
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, " ")
    .trim();

/** A writer's word that two sentences say the same is not enough: their figures and their sense must agree. */
function isTrueRepeat(first: string, second: string): boolean {
  if (missingDetails(first, second) || missingDetails(second, first)) return false;
  if ((first.match(NEGATION)?.length ?? 0) !== (second.match(NEGATION)?.length ?? 0)) return false;
  const [known, own] = [new Set(stems(first)), stems(second)];
  return own.filter((stem) => known.has(stem)).length >= SHARED_WORDS * own.length;
}

/**
 * Removes a sentence that repeats an earlier one, which gains its citations. Only prose goes: steps, items and rows
 * belong to their lists, however alike two lists are.
 */
export function deduplicate(body: Section[], repeats: string[][], evidence: Evidence[]): Section[] {
  const inProcedure = new Set(evidence.filter((one) => procedureOf(one) !== null).map(({ fact }) => fact.id));
  const prose = claimsOf(body).filter(
    ({ sentence, block }) =>
      block.kind === "prose" && !/[:：]$/.test(sentence.text) && !sentence.factIds.some((id) => inProcedure.has(id)),
  );
  const repeated = (first: PlacedSentence, second: PlacedSentence) => {
    const [a, b] = [first.sentence, second.sentence];
    if (normal(a.text) === normal(b.text)) return true;
    const named = repeats.some((group) => group.includes(a.id) && group.includes(b.id));
    return named && first.block.label === second.block.label && isTrueRepeat(a.text, b.text);
  };

  const citations = new Map(prose.map(({ sentence }) => [sentence.id, sentence.factIds]));
  const dropped = new Set<string>();
  for (const [index, later] of prose.entries()) {
    const first = prose
      .slice(0, index)
      .find((earlier) => !dropped.has(earlier.sentence.id) && repeated(earlier, later));
    // A section is never emptied: the writer was promised each one of the outline.
    const isLast = claimsOf([later.section]).every(
      ({ sentence }) => sentence === later.sentence || dropped.has(sentence.id),
    );
    if (!first || (isLast && later.section.level === 2)) continue;
    dropped.add(later.sentence.id);
    citations.set(first.sentence.id, [...(citations.get(first.sentence.id) ?? []), ...later.sentence.factIds]);
  }
  return mapSentences(body, (sentence) =>
    dropped.has(sentence.id)
      ? []
      : [{ ...sentence, ...makeSentence(sentence, citations.get(sentence.id) ?? sentence.factIds) }],
  );
}
