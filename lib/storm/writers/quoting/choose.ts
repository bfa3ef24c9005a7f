import type { Unit } from "#lib/domain/library/document";
import { wordCount } from "#lib/domain/text/word-count";
import { stems } from "#lib/domain/text/words";
import { sectionKey } from "./subjects";
import { tiedTo } from "./ties";
import { type Candidate, worthOf } from "./worth";

/** In words: what it costs a reader to change passage, and to change document. It keeps quotations together. */
const NEW_PASSAGE = 8;
const NEW_DOCUMENT = 10;
/** A sentence that shares this much of its words with a chosen one begins to add less. */
const ALIKE = 0.5;
/** After this many words from one section of a source, more of it is worth half as much. */
const HALF_VALUE_WORDS = 300;

type Limits = {
  words?: number;
  units?: number /** Stops at this share of the first pick's worth a word. */;
  floor?: number;
};

/**
 * Picks what is worth most for its length, each with the units that it is tied to, until the limits are reached.
 * The result is in the order of picking. The first pick may exceed the limits, so that there always is one.
 */
export function choose<Chosen extends Candidate>(
  candidates: Chosen[],
  { words = Number.POSITIVE_INFINITY, units = Number.POSITIVE_INFINITY, floor = 0 }: Limits,
): Chosen[] {
  const byUnit = new Map<Unit, Chosen>(candidates.map((one) => [one.unit, one]));
  const state = new Map(
    candidates.map((one) => [one, { terms: new Set(stems(one.text)), length: wordCount(one.text), novelty: 1 }]),
  );
  const pieces = candidates
    .filter(({ worth }) => worth > 0)
    .map((one) => tiedTo(one.passage, one.unit).flatMap((unit) => byUnit.get(unit) ?? []));
  const chosen = new Set<Chosen>();
  const opened = new Set<string>();
  const spent = new Map<string, number>();
  let [wordsLeft, unitsLeft, best] = [words, units, 0];

  /** A sentence reads best after the one that it followed, and a hole in a paragraph can change its sense. */
  function flow({ passage, unit }: Chosen, piece: Chosen[]): number {
    const isKept = (offset: number) => {
      const neighbour = passage.units[passage.units.indexOf(unit) + offset];
      const one = neighbour && byUnit.get(neighbour);
      return neighbour?.block === unit.block ? one !== undefined && (chosen.has(one) || piece.includes(one)) : null;
    };
    return (isKept(-1) === false ? 0.8 : 1) * (isKept(1) ? 1.4 : 1);
  }

  function offer(piece: Chosen[]) {
    const fresh = piece.filter((one) => !chosen.has(one));
    const passage = fresh[0]?.passage;
    if (!passage) return [];
    const length = fresh.reduce((sum, one) => sum + (state.get(one)?.length ?? 0), 0);
    const count = fresh.filter(({ unit }) => unit.procedure === null).length;
    const cost =
      length + (opened.has(passage.id) ? 0 : NEW_PASSAGE) + (opened.has(passage.document.id) ? 0 : NEW_DOCUMENT);
    const gain = fresh.reduce((sum, one) => sum + one.worth * (state.get(one)?.novelty ?? 1) * flow(one, piece), 0);
    const discount = 1 / (1 + (spent.get(sectionKey(passage)) ?? 0) / HALF_VALUE_WORDS);
    return [{ fresh, length, count, rate: (gain * discount) / cost }];
  }

  function take(one: Chosen): void {
    chosen.add(one);
    spent.set(sectionKey(one.passage), (spent.get(sectionKey(one.passage)) ?? 0) + wordCount(one.text));
    opened.add(one.passage.id).add(one.passage.document.id);
    const said = state.get(one)?.terms ?? new Set();
    for (const [other, known] of state) {
      // Neighbours share words because they explain one thing.
      if (other.passage === one.passage || !known.terms.size) continue;
      const shared = known.terms.intersection(said).size / Math.max(known.terms.size, 4);
      known.novelty = Math.min(known.novelty, other.text === one.text ? 0 : Math.min(1, (1 - shared) / (1 - ALIKE)));
    }
  }

  for (;;) {
    const offers = pieces
      .flatMap(offer)
      .filter(({ rate }) => rate > floor * best)
      .sort((a, b) => b.rate - a.rate);
    const next =
      offers.find(({ length, count }) => length <= wordsLeft && count <= unitsLeft) ??
      (chosen.size ? undefined : offers[0]);
    if (!next) return [...chosen];
    next.fresh.forEach(take);
    wordsLeft -= next.length;
    unitsLeft -= next.count;
    best = Math.max(best, next.rate);
  }
}

/** The weightiest document first, and each in its own order. */
export function inReadingOrder<Chosen extends Candidate>(chosen: Chosen[]): Chosen[] {
  return [...Map.groupBy(chosen, ({ passage }) => passage.document.id).values()]
    .sort((a, b) => worthOf(b) - worthOf(a))
    .flatMap((same) => same.sort((a, b) => a.passage.ordinal - b.passage.ordinal || a.unit.start - b.unit.start));
}
