import { bestOf } from "../best-of";
import { addTerm, bestPlaces, impactAt, type Postings, type Term } from "./postings";

export const DEPTH = 100;
const COMMON_WORD_PENALTY = 0.005;
const LIKELIHOOD_BONUS = 0.01;

/** A passage's relevance by its place, scaled so that the best has 1. */
export type Labels = Map<number, number>;

/** A query's search as keywords are added to it. `hidden` is a place that never counts. */
export type Search = { scores: Float64Array; top: number[]; hidden: number };

function discountedGain(gains: number[]): number {
  return gains.reduce((sum, gain, rank) => sum + gain / Math.log2(rank + 2), 0);
}

/** Returns nDCG at that depth as a function of a ranking of places. */
export function ndcgAgainst(labels: Labels, depth: number): (ranking: number[]) => number {
  const ideal = discountedGain([...labels.values()].sort((a, b) => b - a).slice(0, depth));
  return (ranking) => ideal && discountedGain(ranking.slice(0, depth).map((place) => labels.get(place) ?? 0)) / ideal;
}

/** R(y) = nDCG@100 − 0.005 · Σ df(t) / max df + 0.01 · log p(y) */
export function reward(
  postings: Postings,
  { ndcg, keywords, logProbability }: { ndcg: number; keywords: Term[]; logProbability: number },
): number {
  const commonness = keywords.reduce((sum, { places }) => sum + places.length / postings.mostPassages, 0);
  return ndcg - COMMON_WORD_PENALTY * commonness + LIKELIHOOD_BONUS * logProbability;
}

export function startSearch(scores: Float64Array, hidden = -1): Search {
  return { scores, hidden, top: bestPlaces(scores, DEPTH, hidden) };
}

/** The best passages with one more keyword. Only the old best and those that hold it can be among them. */
export function topWith({ scores, top, hidden }: Search, keyword: Term, weight: number): number[] {
  const least = top.length < DEPTH ? 0 : (scores[top.at(-1) ?? 0] ?? 0);
  const rivals = new Map(top.map((place) => [place, (scores[place] ?? 0) + weight * impactAt(keyword, place)]));
  keyword.places.forEach((place, at) => {
    const score = (scores[place] ?? 0) + weight * (keyword.impacts[at] ?? 0);
    if (score >= least && place !== hidden) rivals.set(place, score);
  });
  return bestOf(rivals.keys(), (place) => rivals.get(place) ?? 0, DEPTH).map(({ row }) => row);
}

export function extend(search: Search, keyword: Term, weight: number, top = topWith(search, keyword, weight)): Search {
  const scores = search.scores.slice();
  addTerm(scores, keyword, weight);
  return { ...search, scores, top };
}
