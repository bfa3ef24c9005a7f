import { dot } from "../vectors";
import { probabilitiesOf, softmax } from "./policy";

/** How often the proposal is a nucleus sample and not the beam's result. */
export const EPSILON = 0.2;

export type LossValue = { value: number; gradient: number[] };

/** Carries a loss's slopes over the candidates' logits back to the feature weights. */
function throughFeatures(features: number[][], slopes: number[], size: number): number[] {
  return Array.from({ length: size }, (_, feature) =>
    features.reduce((sum, values, at) => sum + (values[feature] ?? 0) * (slopes[at] ?? 0), 0),
  );
}

export function weightedMean(losses: LossValue[], shares: number[] = losses.map(() => 1)): LossValue {
  const total = shares.reduce((sum, share) => sum + share, 0) || 1;
  const mean = (part: (loss: LossValue) => number) => dot(losses.map(part), shares) / total;
  return {
    value: mean(({ value }) => value),
    gradient: losses[0]?.gradient.map((_, at) => mean(({ gradient }) => gradient[at] ?? 0)) ?? [],
  };
}

/** −l, where l is the mean log-probability of a sequence's tokens. */
export function sequenceLoss(weights: number[], features: number[][], tokens: number[]): LossValue {
  const probabilities = probabilitiesOf(weights, features);
  const slopes = probabilities.map(
    (probability, at) => probability - tokens.filter((token) => token === at).length / tokens.length,
  );
  const value = -tokens.reduce((sum, token) => sum + Math.log(probabilities[token] ?? 0), 0) / tokens.length;
  return { value, gradient: throughFeatures(features, slopes, weights.length) };
}

/** w = p / (ε·p + 1 − ε) · sigmoid(6·(R − 0.5)), with p = exp(l) */
export function importanceWeight(meanLogProbability: number, reward: number, epsilon = EPSILON): number {
  const p = Math.exp(meanLogProbability);
  return p / (epsilon * p + 1 - epsilon) / (1 + Math.exp(-6 * (reward - 0.5)));
}

/** The paper's loss, −Σ w·l / Σ w, with no gradient through w. */
export function paperLoss(
  weights: number[],
  samples: { features: number[][]; tokens: number[]; reward: number }[],
  epsilon = EPSILON,
): LossValue {
  const losses = samples.map(({ features, tokens }) => sequenceLoss(weights, features, tokens));
  return weightedMean(
    losses,
    samples.map(({ reward }, at) => importanceWeight(-(losses[at]?.value ?? 0), reward, epsilon)),
  );
}

/** A query's passages as the ranking loss sees them, with scores already divided by its temperature. */
export type RankingCase = {
  features: number[][];
  /** The query's own score for each passage. */
  base: number[];
  /** For each passage, what each candidate would add if it had all of the keywords' weight. */
  gains: Float32Array[];
  /** The labels, summing to 1. */
  target: number[];
};

/**
 * Our loss: the cross-entropy between the labels and a softmax over the expanded query's BM25 scores. BM25 is linear in
 * its terms' weights, so the policy's expected output can be scored exactly, and nothing needs to be sampled.
 */
export function rankingLoss(weights: number[], { features, base, gains, target }: RankingCase): LossValue {
  const probabilities = probabilitiesOf(weights, features);
  const predicted = softmax(gains.map((gain, at) => (base[at] ?? 0) + dot(probabilities, gain)));
  const value = -dot(
    target,
    predicted.map((share) => Math.log(share + Number.MIN_VALUE)),
  );
  const pulls = probabilities.map((_, candidate) =>
    gains.reduce((sum, gain, at) => sum + ((predicted[at] ?? 0) - (target[at] ?? 0)) * (gain[candidate] ?? 0), 0),
  );
  const meanPull = dot(probabilities, pulls);
  const slopes = probabilities.map((probability, at) => probability * ((pulls[at] ?? 0) - meanPull));
  return { value, gradient: throughFeatures(features, slopes, weights.length) };
}
