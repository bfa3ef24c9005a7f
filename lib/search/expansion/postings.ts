import { setImmediate as nextTurn } from "node:timers/promises";
import { type IndexSummary, indexedTerms, type Scored } from "#db/search/search-lookup";
import { bestOf } from "../best-of";

// FTS5's own constants.
const K1 = 1.2;
const B = 0.75;
const LEAST_IDF = 1e-6;
const READ_AT_ONCE = 500;

/** A term with the passages that hold it, by their places, and what it adds to each one's BM25 score. */
export type Term = { text: string; id: number; idf: number; places: Int32Array; impacts: Float32Array };

/** The distinct terms of a passage, by their ids, and how often each occurs. */
type Bag = { ids: Int32Array; counts: Uint16Array; length: number };

/** A collection's index in memory. A passage's place is its position in `rows`. */
export type Postings = {
  rows: number[];
  places: Map<number, number>;
  bags: Bag[];
  terms: Term[];
  ids: Map<string, number>;
  /** The greatest document frequency. */
  mostPassages: number;
};

/** Reads passages as the index holds them. It pauses between batches, so that a large collection stalls nothing. */
export async function buildPostings(
  batches: AsyncIterable<{ row: number; terms: string }[]> | { row: number; terms: string }[][],
): Promise<Postings> {
  const [rows, bags, frequencies]: [number[], Bag[], number[]] = [[], [], []];
  const ids = new Map<string, number>();
  for await (const batch of batches) {
    for (const { row, terms } of batch) {
      const texts = terms ? terms.split(" ") : [];
      const counts = new Map<number, number>();
      for (const text of texts) {
        const id = ids.get(text) ?? ids.set(text, ids.size).size - 1;
        counts.set(id, (counts.get(id) ?? 0) + 1);
      }
      for (const id of counts.keys()) frequencies[id] = (frequencies[id] ?? 0) + 1;
      rows.push(row);
      bags.push({
        ids: new Int32Array([...counts.keys()]),
        counts: new Uint16Array([...counts.values()]),
        length: texts.length,
      });
    }
    await nextTurn();
  }

  const terms = Array.from(ids, ([text, id]): Term => {
    const held = frequencies[id] ?? 0;
    const idf = Math.max(Math.log((rows.length - held + 0.5) / (held + 0.5)), LEAST_IDF);
    return { text, id, idf, places: new Int32Array(held), impacts: new Float32Array(held) };
  });
  const filled = new Int32Array(terms.length);
  const meanLength = bags.reduce((sum, bag) => sum + bag.length, 0) / bags.length;
  for (const [place, bag] of bags.entries()) {
    const damping = K1 * (1 - B + (B * bag.length) / meanLength);
    bag.ids.forEach((id, at) => {
      const [term, count = 0, next = 0] = [terms[id], bag.counts[at], filled[id]];
      if (!term) return;
      term.places[next] = place;
      term.impacts[next] = (term.idf * count * (K1 + 1)) / (count + damping);
      filled[id] = next + 1;
    });
    if (place % READ_AT_ONCE === 0) await nextTurn();
  }
  const mostPassages = frequencies.reduce((most, held) => Math.max(most, held), 1);
  return { rows, places: new Map(rows.map((row, place) => [row, place])), bags, terms, ids, mostPassages };
}

async function* batchesOf(collectionId: string): AsyncGenerator<{ row: number; terms: string }[]> {
  for (let after: number | undefined = 0; after !== undefined; ) {
    const batch: { row: number; terms: string }[] = await indexedTerms(collectionId, after, READ_AT_ONCE);
    yield batch;
    after = batch.at(-1)?.row;
  }
}

// Next.js loads this module several times in one process; they all share the postings.
const shared = globalThis as { stormdeskPostings?: Map<string, { changes: number; postings: Promise<Postings> }> };
shared.stormdeskPostings ??= new Map();
const held = shared.stormdeskPostings;

export function postingsOf({ collectionId, changes }: IndexSummary): Promise<Postings> {
  const known = held.get(collectionId);
  if (known?.changes === changes) return known.postings;
  const postings = buildPostings(batchesOf(collectionId));
  held.set(collectionId, { changes, postings });
  postings.catch(() => held.delete(collectionId));
  return postings;
}

/** Those of the terms that the collection holds. */
export function lookUp(postings: Postings, texts: string[]): Term[] {
  return texts.flatMap((text) => postings.terms[postings.ids.get(text) ?? -1] ?? []);
}

export function addTerm(scores: Float64Array, { places, impacts }: Term, weight: number): void {
  for (let at = 0; at < places.length; at++) {
    const place = places[at] ?? 0;
    scores[place] = (scores[place] ?? 0) + weight * (impacts[at] ?? 0);
  }
}

/** Every passage's BM25 score, by place. */
export function scoreTerms(postings: Postings, terms: Term[]): Float64Array {
  const scores = new Float64Array(postings.rows.length);
  for (const term of terms) addTerm(scores, term, 1);
  return scores;
}

/** What a term adds to one passage's score. */
export function impactAt({ places, impacts }: Term, place: number): number {
  let [low, high] = [0, places.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((places[middle] ?? 0) < place) low = middle + 1;
    else high = middle;
  }
  return places[low] === place ? (impacts[low] ?? 0) : 0;
}

/** The places of the best passages that match at all, best first. */
export function bestPlaces(scores: Float64Array, limit: number, hidden = -1): number[] {
  const matching: number[] = [];
  for (let place = 0; place < scores.length; place++)
    if ((scores[place] ?? 0) > 0 && place !== hidden) matching.push(place);
  return bestOf(matching, (place) => scores[place] ?? 0, limit).map(({ row }) => row);
}

export function bestRows(postings: Postings, scores: Float64Array, limit: number): Scored[] {
  return bestPlaces(scores, limit).map((place) => ({ row: postings.rows[place] ?? 0, score: scores[place] ?? 0 }));
}
