import { claimsOf, type PlacedSentence, type Section } from "#lib/domain/article/body";
import { stems } from "#lib/domain/text/words";

/** Of two sentences' words, the share that they must have in common for one to be a rewording of the other. */
const ALIKE = 0.5;
/** Less will do for a sentence that stands in the other's place. */
const ALIKE_IN_PLACE = 0.15;

type Changed = PlacedSentence & { after: string | undefined; terms: Set<string> };

/** The sentences that `other` lacks, each with the last sentence before it that both have. */
function missingFrom(claims: PlacedSentence[], other: PlacedSentence[]): Changed[] {
  const shared = new Set(other.map(({ sentence }) => sentence.id));
  let after: string | undefined;
  return claims.flatMap((placed) => {
    if (!shared.has(placed.sentence.id)) return [{ ...placed, after, terms: new Set(stems(placed.sentence.text)) }];
    after = placed.sentence.id;
    return [];
  });
}

const likeness = (one: Set<string>, other: Set<string>) =>
  (2 * one.intersection(other).size) / (one.size + other.size || 1);

export const isRewording = (one: string, other: string): boolean =>
  likeness(new Set(stems(one)), new Set(stems(other))) >= ALIKE;

function kinship(old: Changed, next: Changed): number {
  const alike = likeness(old.terms, next.terms);
  const sameFact = old.sentence.factIds.some((factId) => next.sentence.factIds.includes(factId));
  const samePlace = old.after === next.after && old.section.heading === next.section.heading;
  const related = sameFact || alike >= (samePlace ? ALIKE_IN_PLACE : ALIKE);
  return related ? alike + Number(sameFact) + Number(samePlace) / 2 : 0;
}

/**
 * What became of each sentence that a later revision no longer has, by its id: none, one, or several if it was split.
 * It reads the two texts alone, so it holds for an edit, a rewrite and an update alike.
 */
export function successorsOf(before: Section[], after: Section[]): Map<string, PlacedSentence[]> {
  const [earlier, later] = [claimsOf(before), claimsOf(after)];
  const [gone, added] = [missingFrom(earlier, later), missingFrom(later, earlier)];
  const closest = (candidates: Changed[], scoreOf: (candidate: Changed) => number) =>
    candidates.reduce<{ score: number; found?: Changed }>(
      (best, found) => {
        const score = scoreOf(found);
        return score > best.score ? { score, found } : best;
      },
      { score: 0 },
    ).found;
  const heirs = Map.groupBy(added, (next) => closest(gone, (old) => kinship(old, next)));

  return new Map(
    gone.map((old) => {
      const { id, text } = old.sentence;
      // Two sentences can be merged into one. And of two equal sentences, the second takes the id of a deleted first.
      const other =
        closest(added, (next) => kinship(old, next)) ??
        later.find(({ sentence, section }) => sentence.text === text && section.heading === old.section.heading);
      return [id, heirs.get(old) ?? (other ? [other] : [])];
    }),
  );
}
