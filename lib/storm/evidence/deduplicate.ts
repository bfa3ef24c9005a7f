import { claimsOf, makeSentence, mapSentences, type PlacedSentence, type Section } from "#lib/domain/article/body";
import { endsInColon, pointsBack } from "#lib/domain/article/connectives";
import { lettersOf } from "#lib/domain/article/copied";
import { structuresOf } from "#lib/domain/article/structures";
import { missingDetails } from "#lib/domain/checking/details";
import { type Evidence, procedureOf, scopeOf } from "#lib/domain/run/research";
import { allCues, NEGATION } from "#lib/domain/text/cues";
import { stems } from "#lib/domain/text/words";
import { citedBy } from "./faults";

/** The share of a sentence's words that the one it is said to repeat must have too, unless their facts are the same. */
const SHARED_WORDS = 0.6;

/** A writer's word that one sentence repeats another is not enough: it must bring no figure and no sense of its own. */
function isTrueRepeat({ sentence: kept }: PlacedSentence, { sentence: repeat }: PlacedSentence): boolean {
  if (missingDetails(repeat.text, kept.text)) return false;
  if (allCues(NEGATION, kept.text).length !== allCues(NEGATION, repeat.text).length) return false;
  if (repeat.factIds.every((id) => kept.factIds.includes(id))) return true;
  const [known, own] = [new Set(stems(kept.text)), stems(repeat.text)];
  return own.filter((stem) => known.has(stem)).length >= SHARED_WORDS * own.length;
}

/**
 * Removes a sentence that repeats another, which gains its citations. Of each group in `repeats` the first stays. Only
 * prose that stands alone goes: a part of a structure belongs to it, however alike two structures are.
 */
export function deduplicate(body: Section[], repeats: string[][], evidence: Evidence[]): Section[] {
  const claims = claimsOf(body);
  const factsOf = ({ sentence }: PlacedSentence) => citedBy([sentence], evidence);
  const isSameAs = (kept: PlacedSentence, { sentence }: PlacedSentence) =>
    lettersOf(kept.sentence.text) === lettersOf(sentence.text) && !missingDetails(sentence.text, kept.sentence.text);
  const alone = new Set(
    body.flatMap((section) => structuresOf(section).flatMap((structure) => (structure.length > 1 ? [] : structure))),
  );
  // A model that loops says "It is so. It is so.", and the second does not lean on the first.
  const isEcho = (one: PlacedSentence) => {
    const before = claims[claims.indexOf(one) - 1];
    return before?.section === one.section && isSameAs(before, one);
  };
  const removable = claims.filter(
    (one) =>
      one.block.kind === "prose" &&
      (alone.has(one.sentence) || isEcho(one)) &&
      !endsInColon(one.sentence.text) &&
      !factsOf(one).some(procedureOf),
  );

  function repeated(kept: PlacedSentence, one: PlacedSentence): boolean {
    if (kept === one || kept.block.label !== one.block.label) return false;
    if (repeats.some(([first, ...rest]) => first === kept.sentence.id && rest.includes(one.sentence.id)))
      return isTrueRepeat(kept, one);
    if (claims.indexOf(kept) > claims.indexOf(one) || kept.block.kind !== "prose" || !isSameAs(kept, one)) return false;
    if (pointsBack(one.sentence.text) && !isEcho(one)) return false;
    // The same words under two headings, from two places of the sources, are two rules.
    const scope = (claim: PlacedSentence) => factsOf(claim).flatMap(scopeOf).join("\n");
    return kept.section === one.section || scope(kept) === scope(one);
  }

  const citations = new Map(claims.map(({ sentence }) => [sentence, sentence.factIds]));
  for (const one of removable) {
    const kept = claims.find((other) => citations.has(other.sentence) && repeated(other, one));
    const isLastOf = (some: PlacedSentence[]) => some.every((other) => other === one || !citations.has(other.sentence));
    // Each section of the outline was promised, and what follows a label stands under it.
    const isNeeded =
      (one.section.level === 2 && isLastOf(claims.filter(({ section }) => section === one.section))) ||
      (one.block.label !== undefined && isLastOf(claims.filter(({ block }) => block === one.block)));
    if (!kept || isNeeded) continue;
    citations.set(kept.sentence, [...(citations.get(kept.sentence) ?? []), ...(citations.get(one.sentence) ?? [])]);
    citations.delete(one.sentence);
  }
  return mapSentences(body, (sentence) => {
    const factIds = sentence.leadIn ? sentence.factIds : citations.get(sentence);
    return factIds ? [{ ...sentence, ...makeSentence(sentence, factIds) }] : [];
  });
}
