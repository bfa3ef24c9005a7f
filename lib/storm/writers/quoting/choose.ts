import { stems } from "#lib/domain/text/words";
import { piecesOf, sectionKey, sizeOf } from "./lines";
import { type Candidate, worthOf } from "./worth";

/** In words: what it costs a reader to change passage, and to change document. It keeps quotations together. */
const NEW_PASSAGE = 8;
const NEW_DOCUMENT = 10;
/** A sentence that shares this much of its words with a chosen one begins to add less. */
const ALIKE = 0.5;
/** After this many words from one section of a source, more of it is worth half as much. */
const HALF_VALUE_WORDS = 600;

type Limits = {
  words: number;
  documents?: number;
  /** Stops at this share of the best pick's worth a word. */
  floor?: number;
  /** What is quoted already, and counts as a pick for the floor. */
  beside?: Candidate[];
};

/**
 * Picks what is worth most for its length, each line with those that it needs, until a limit is reached. The result is
 * in the order of picking. If nothing fits, it is the best piece alone.
 */
export function choose<Chosen extends Candidate>(
  candidates: Chosen[],
  { words, documents = Number.POSITIVE_INFINITY, floor = 0, beside = [] }: Limits,
): Chosen[] {
  const pieces = [...piecesOf(candidates)].flatMap(([line, piece]) => (line.worth > 0 ? [piece] : []));
  const state = new Map(
    candidates.map((one) => [
      one,
      { terms: new Set(stems(one.text)), figures: new Set(one.text.match(/\d+/g)), novelty: 1 },
    ]),
  );
  const chosen = new Set<Chosen>();
  const [said, passages, sources] = [new Set<string>(), new Set<string>(), new Set<string>()];
  const spent = new Map<string, number>();

  function offer(piece: Chosen[]) {
    const fresh = piece.filter((one) => !chosen.has(one));
    const passage = fresh[0]?.passage;
    if (!passage || fresh.some(({ unit, text }) => unit.kind === "prose" && said.has(text))) return [];
    const isNew = !sources.has(passage.document.id);
    if (isNew && sources.size >= documents) return [];
    const cost = sizeOf(fresh) + (passages.has(passage.id) ? 0 : NEW_PASSAGE) + (isNew ? NEW_DOCUMENT : 0);
    const gain = fresh.reduce((sum, one) => sum + one.worth * (state.get(one)?.novelty ?? 1), 0);
    const discount = 1 / (1 + (spent.get(sectionKey(passage)) ?? 0) / HALF_VALUE_WORDS);
    return [{ fresh, rate: (gain * discount) / cost }];
  }

  function take(one: Chosen): void {
    const { passage, text, words } = one;
    chosen.add(one);
    said.add(text);
    passages.add(passage.id);
    sources.add(passage.document.id);
    spent.set(sectionKey(passage), (spent.get(sectionKey(passage)) ?? 0) + words);
    const { terms = new Set(), figures = new Set() } = state.get(one) ?? {};
    for (const [other, known] of state) {
      // Neighbours share words because they explain one thing, and another figure makes another rule.
      if (other.passage.id === passage.id || !known.figures.isSubsetOf(figures)) continue;
      const shared = known.terms.intersection(terms).size / Math.max(known.terms.size, 4);
      known.novelty = Math.min(known.novelty, (1 - shared) / (1 - ALIKE));
    }
  }

  for (let best = worthOf(beside) / (sizeOf(beside) + NEW_PASSAGE + NEW_DOCUMENT); ; ) {
    const room = words - sizeOf([...chosen]);
    const offers = pieces
      .flatMap(offer)
      .filter(({ rate }) => rate > (chosen.size ? floor * best : 0))
      .sort((a, b) => b.rate - a.rate);
    const next = offers.find(({ fresh }) => sizeOf(fresh) <= room) ?? (chosen.size ? undefined : offers[0]);
    if (!next) return [...chosen];
    next.fresh.forEach(take);
    best = Math.max(best, next.rate);
  }
}

/** The weightiest document first, and each in its own order. */
export function inReadingOrder<Chosen extends Candidate>(chosen: Chosen[]): Chosen[] {
  return [...Map.groupBy(chosen, ({ passage }) => passage.document.id).values()]
    .sort((a, b) => worthOf(b) - worthOf(a))
    .flatMap((same) => same.sort((a, b) => a.passage.ordinal - b.passage.ordinal || a.unit.start - b.unit.start));
}
