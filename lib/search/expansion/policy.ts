import { dot } from "../vectors";
import { type CandidateSet, FEATURES } from "./features";
import { addTerm, type Term } from "./postings";

const MOST_KEYWORDS = 24;

/** Before training the policy is plain relevance feedback: it prefers rare words of the passages that BM25 ranks first. */
export const UNTRAINED: number[] = FEATURES.map((name) => (name === "wordFeedback" ? 2 : name === "rarity" ? 0.5 : 0));

export function softmax(logits: number[]): number[] {
  const greatest = Math.max(...logits);
  const powers = logits.map((logit) => Math.exp(logit - greatest));
  const total = powers.reduce((sum, power) => sum + power, 0);
  return powers.map((power) => power / total);
}

/** The policy: each candidate's probability of being the next keyword. */
export function probabilitiesOf(weights: number[], features: number[][]): number[] {
  return softmax(features.map((values) => dot(weights, values)));
}

/** What all the keywords weigh together. */
export function keywordMass({ own }: CandidateSet, strength: number): number {
  return strength * Math.max(1, own.length);
}

/** Inference, with no reward: the likeliest keywords, each weighted by how often the policy would repeat it. */
export function chooseKeywords(
  candidateSet: CandidateSet,
  weights: number[],
  strength: number,
): { term: Term; weight: number }[] {
  const probabilities = probabilitiesOf(weights, candidateSet.features);
  const mass = keywordMass(candidateSet, strength);
  return candidateSet.candidates
    .map((term, at) => ({ term, weight: mass * (probabilities[at] ?? 0) }))
    .sort((a, b) => b.weight - a.weight)
    .slice(0, MOST_KEYWORDS);
}

export function expandedScores(candidateSet: CandidateSet, keywords: { term: Term; weight: number }[]): Float64Array {
  const scores = candidateSet.scores.slice();
  for (const { term, weight } of keywords) addTerm(scores, term, weight);
  return scores;
}
