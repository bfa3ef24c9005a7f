import type { IndexSummary } from "#db/search/search-lookup";
import { queryTerms } from "#lib/domain/search/search-terms";
import { bestOf } from "../best-of";
import { closenessOfRow, type DenseQuery, denseQueries } from "../dense";
import { fuse } from "../fuse";
import { languagesOf } from "../lexical";
import { dot } from "../vectors";
import { bestPlaces, lookUp, type Postings, scoreTerms, type Term } from "./postings";
import { mainEncoder, type Word } from "./vocabulary";

/** What the policy knows about a candidate keyword. Those that start with `own` are 0 unless the query has the term. */
export const FEATURES = [
  "wordFeedback", // its share of the passages that BM25 ranks first, as a logarithm
  "meaningFeedback", // the same, of those that are nearest in meaning
  "fusedFeedback", // the same, of those that do best on both counts
  "cooccurrence", // how much likelier it is beside the query's terms than elsewhere
  "similarity", // the cosine of its embedding with the query's
  "rarity", // its idf
  "raritySquared",
  "own",
  "ownFeedback",
  "ownSimilarity",
  "ownRarity",
] as const;

const FEEDBACK_PASSAGES = 10;
const POOL = 30;
const MOST_CANDIDATES = 80;
/** How fast a passage's say falls with its score, where the best has about 1. */
const TEMPERATURE = 0.1;
/** Keeps the logarithm of a missing term's share finite. */
const LEAST_SHARE = 1e-4;

/** A collection as the expander holds it. */
export type Corpus = { index: IndexSummary; postings: Postings; vocabulary: Map<number, Word> };

/** A query's terms, their BM25 scores, and the candidate keywords, each with a value for each of `FEATURES`. */
export type CandidateSet = {
  own: Term[];
  scores: Float64Array;
  dense: DenseQuery[];
  candidates: Term[];
  features: number[][];
};

/** Each term's share of the best passages, by its id. `row` holds places here. */
function feedback({ bags }: Postings, ranking: { row: number; score: number }[]): Map<number, number> {
  const says = ranking.map(({ score }) => Math.exp((score - (ranking[0]?.score ?? 0)) / TEMPERATURE));
  const total = says.reduce((sum, say) => sum + say, 0);
  const shares = new Map<number, number>();
  for (const [rank, { row }] of ranking.entries()) {
    const bag = bags[row];
    const say = (says[rank] ?? 0) / total / (bag?.length ?? 1);
    bag?.ids.forEach((id, at) => {
      shares.set(id, (shares.get(id) ?? 0) + say * (bag.counts[at] ?? 0));
    });
  }
  return shares;
}

/** In how many of these passages each term occurs, by its id. */
function spread({ bags, terms }: Postings, places: number[]): Uint8Array {
  const counts = new Uint8Array(terms.length);
  for (const place of places) for (const id of bags[place]?.ids ?? []) counts[id] = (counts[id] ?? 0) + 1;
  return counts;
}

function nearestPlaces({ places }: Postings, dense: DenseQuery[], hidden: number): number[] {
  return dense
    .flatMap(({ set, vector }) => set.nearest(vector, POOL).flatMap(({ row }) => places.get(row) ?? []))
    .filter((place) => place !== hidden);
}

export async function candidateSetFor(
  { index, postings, vocabulary }: Corpus,
  query: string,
  hidden = -1,
): Promise<CandidateSet> {
  const repeated = lookUp(postings, queryTerms(query, languagesOf(index)));
  const own = [...new Set(repeated)];
  const scores = scoreTerms(postings, repeated);
  const matching = bestPlaces(scores, POOL, hidden);
  const dense = await denseQueries([index.collectionId], query);
  const pool = new Set([...matching, ...nearestPlaces(postings, dense, hidden)]);
  const closeness = new Map(Array.from(pool, (place) => [place, closenessOfRow(dense, postings.rows[place] ?? 0)]));
  const share = (place: number) => (scores[place] ?? 0) / (scores[matching[0] ?? -1] ?? 1);
  const feedbackBy = (score: (place: number) => number) => feedback(postings, bestOf(pool, score, FEEDBACK_PASSAGES));
  const byWords = feedbackBy(share);
  const byMeaning = feedbackBy((place) => closeness.get(place)?.value ?? share(place));
  const byBoth = feedbackBy((place) => fuse(share(place), closeness.get(place) ?? null));

  const telling = (id: number) =>
    vocabulary.has(id) ? ((byBoth.get(id) ?? 0) + (byMeaning.get(id) ?? 0)) * (postings.terms[id]?.idf ?? 0) : 0;
  const offered = bestOf(new Set([...byBoth.keys(), ...byMeaning.keys()]), telling, MOST_CANDIDATES).filter(
    ({ score }) => score > 0,
  );
  const candidates = [...new Set([...own, ...offered.flatMap(({ row }) => postings.terms[row] ?? [])])];

  const beside = spread(postings, matching);
  const asked = dense.find(({ encoder }) => encoder === mainEncoder(index))?.vector;
  const features = candidates.map(({ id, idf, places }, at) => {
    const logShare = (shares: Map<number, number>) => Math.log(1 + (shares.get(id) ?? 0) / LEAST_SHARE) / 2;
    const vector = vocabulary.get(id)?.vector;
    const similarity = asked && vector ? 5 * dot(asked, vector.values) * vector.scale : 0;
    const expected = (matching.length * places.length) / postings.rows.length;
    const cooccurrence = Math.log(((beside[id] ?? 0) + 1) / (expected + 1));
    const rarity = idf / Math.log(postings.rows.length + 1);
    const isOwn = Number(at < own.length);
    return [
      logShare(byWords),
      logShare(byMeaning),
      logShare(byBoth),
      cooccurrence,
      similarity,
      4 * rarity,
      4 * rarity ** 2,
      isOwn,
      isOwn * logShare(byBoth),
      isOwn * similarity,
      isOwn * 4 * rarity,
    ];
  });
  return { own, scores, dense, candidates, features };
}
