import type { Loss } from "#lib/domain/search/expander";
import { bestOf } from "../best-of";
import { closenessOfRow } from "../dense";
import { fuse } from "../fuse";
import { beamSearch, nucleusSample, type SearchSpace } from "./beam";
import type { CandidateSet } from "./features";
import { EPSILON, type LossValue, paperLoss, type RankingCase, rankingLoss, weightedMean } from "./losses";
import { chooseKeywords, expandedScores, keywordMass, probabilitiesOf, UNTRAINED } from "./policy";
import { bestPlaces, impactAt, type Postings } from "./postings";
import { type Random, shuffled } from "./random";
import { DEPTH, type Labels, ndcgAgainst, startSearch } from "./reward";

const PASSES = 12;
const BATCH = 16;
const LEARNING_RATE = 0.05;
const STRENGTHS = [0.1, 0.25, 0.5, 1, 2, 4];
const TRAINING_STRENGTH = 1;
/** Of the ranking loss's softmax, as a share of the best score. */
const TEMPERATURE = 0.1;
/** The beam's keywords have their full weight together at about this length. */
const USUAL_LENGTH = 8;

/** A labelled training query. */
export type TrainingExample = { candidateSet: CandidateSet; labels: Labels; hidden: number };
export type Fitted = { weights: number[]; strength: number };

export function searchSpaceOf(
  postings: Postings,
  { candidateSet, labels, hidden }: TrainingExample,
  weights: number[],
): SearchSpace {
  const weight = keywordMass(candidateSet, TRAINING_STRENGTH) / USUAL_LENGTH;
  return {
    postings,
    labels,
    weight,
    candidates: candidateSet.candidates,
    start: startSearch(candidateSet.scores, hidden),
    probabilities: probabilitiesOf(weights, candidateSet.features),
  };
}

function rankingCase({ candidateSet, labels, hidden }: TrainingExample): RankingCase {
  const places = [...new Set([...labels.keys(), ...bestPlaces(candidateSet.scores, DEPTH / 2, hidden)])];
  const untrained = expandedScores(candidateSet, chooseKeywords(candidateSet, UNTRAINED, TRAINING_STRENGTH));
  const unit = TEMPERATURE * Math.max(...places.map((place) => untrained[place] ?? 0)) || 1;
  const mass = keywordMass(candidateSet, TRAINING_STRENGTH);
  const total = [...labels.values()].reduce((sum, label) => sum + label, 0);
  return {
    features: candidateSet.features,
    base: places.map((place) => (candidateSet.scores[place] ?? 0) / unit),
    gains: places.map((place) =>
      Float32Array.from(candidateSet.candidates, (term) => (mass * impactAt(term, place)) / unit),
    ),
    target: places.map((place) => (labels.get(place) ?? 0) / total),
  };
}

/** Returns the loss of a batch, given by the examples' indexes. */
function objective(
  postings: Postings,
  examples: TrainingExample[],
  loss: Loss,
  random: Random,
): (weights: number[], batch: number[]) => LossValue {
  if (loss === "ranking") {
    const cases = examples.map(rankingCase);
    return (weights, batch) =>
      weightedMean(batch.flatMap((at) => cases[at] ?? []).map((one) => rankingLoss(weights, one)));
  }
  const epsilon = loss === "paper" ? EPSILON : 1;
  return (weights, batch) => {
    const samples = batch
      .flatMap((at) => examples[at] ?? [])
      .map((example) => {
        const space = searchSpaceOf(postings, example, weights);
        const proposal = random() < epsilon ? nucleusSample(space, random) : beamSearch(space, random).best;
        return { features: example.candidateSet.features, ...proposal };
      });
    return paperLoss(weights, samples, epsilon);
  };
}

/** Kingma and Ba's Adam. Returns a function from weights and their gradient to better weights. */
function adam(): (weights: number[], gradient: number[]) => number[] {
  let [means, squares, steps]: [number[], number[], number] = [[], [], 0];
  return (weights, gradient) => {
    steps++;
    means = gradient.map((slope, at) => 0.9 * (means[at] ?? 0) + 0.1 * slope);
    squares = gradient.map((slope, at) => 0.999 * (squares[at] ?? 0) + 0.001 * slope ** 2);
    return weights.map(
      (weight, at) =>
        weight -
        (LEARNING_RATE * (means[at] ?? 0)) /
          (1 - 0.9 ** steps) /
          (Math.sqrt((squares[at] ?? 0) / (1 - 0.999 ** steps)) + 1e-8),
    );
  };
}

/** Mean nDCG@10 from 0 to 100. A strength of 0 is plain BM25. */
export function scoreOn(examples: TrainingExample[], { weights, strength }: Fitted): number {
  const scores = examples.map(({ candidateSet, labels, hidden }) =>
    ndcgAgainst(
      labels,
      10,
    )(bestPlaces(expandedScores(candidateSet, chooseKeywords(candidateSet, weights, strength)), 10, hidden)),
  );
  return (100 * scores.reduce((sum, score) => sum + score, 0)) / (scores.length || 1);
}

/** The same for the expert's search, whose lexical half is expanded. */
export function fusedScoreOn(postings: Postings, examples: TrainingExample[], { weights, strength }: Fitted): number {
  const scores = examples.map(({ candidateSet, labels, hidden }) => {
    const byWords = expandedScores(candidateSet, chooseKeywords(candidateSet, weights, strength));
    const matching = bestPlaces(byWords, DEPTH, hidden);
    const best = byWords[matching[0] ?? -1] ?? 1;
    const fused = (place: number) =>
      fuse((byWords[place] ?? 0) / best, closenessOfRow(candidateSet.dense, postings.rows[place] ?? 0));
    return ndcgAgainst(labels, 10)(bestOf(new Set([...matching, ...labels.keys()]), fused, 10).map(({ row }) => row));
  });
  return (100 * scores.reduce((sum, score) => sum + score, 0)) / (scores.length || 1);
}

export function withBestStrength(examples: TrainingExample[], weights: number[]): Fitted {
  const scores = STRENGTHS.map((strength) => scoreOn(examples, { weights, strength }));
  return { weights, strength: STRENGTHS[scores.indexOf(Math.max(...scores))] ?? TRAINING_STRENGTH };
}

/** Yields after every batch: the share done, and at the start and the end of each pass the policy so far. */
export function* fit(
  postings: Postings,
  examples: TrainingExample[],
  loss: Loss,
  random: Random,
): Generator<{ done: number; fitted?: Fitted }> {
  const lossOf = objective(postings, examples, loss, random);
  const improve = adam();
  let weights = UNTRAINED;
  yield { done: 0, fitted: withBestStrength(examples, weights) };
  for (let pass = 0; pass < PASSES; pass++) {
    const order = shuffled([...examples.keys()], random);
    for (let from = 0; from < order.length; from += BATCH) {
      weights = improve(weights, lossOf(weights, order.slice(from, from + BATCH)).gradient);
      yield { done: (pass + from / order.length) / PASSES };
    }
    yield { done: (pass + 1) / PASSES, fitted: withBestStrength(examples, weights) };
  }
}
