import type { Postings, Term } from "./postings";
import { draw, drawDistinct, type Random } from "./random";
import { DEPTH, extend, type Labels, ndcgAgainst, reward, type Search, topWith } from "./reward";

export const BEAM = { width: 5, continuations: 5, steps: 32 };
const TOP_P = 0.95;

/** What a sequence of keywords is chosen from and scored against. */
export type SearchSpace = {
  postings: Postings;
  /** The search for the query alone. */
  start: Search;
  labels: Labels;
  candidates: Term[];
  /** The policy's, for each candidate. */
  probabilities: number[];
  /** What one occurrence of a keyword weighs. */
  weight: number;
};

/** `tokens` are indexes of candidates. A repeat weights its word. */
export type Sequence = { tokens: number[]; ndcg: number; reward: number };

function scored({ postings, candidates, probabilities }: SearchSpace, tokens: number[], ndcg: number): Sequence {
  const keywords = tokens.flatMap((token) => candidates[token] ?? []);
  const logProbability = tokens.reduce((sum, token) => sum + Math.log(probabilities[token] ?? 0), 0);
  return { tokens, ndcg, reward: reward(postings, { ndcg, keywords, logProbability }) };
}

export function scoreSequence(space: SearchSpace, tokens: number[]): Sequence {
  const keywords = tokens.flatMap((token) => space.candidates[token] ?? []);
  const { top } = keywords.reduce((search, keyword) => extend(search, keyword, space.weight), space.start);
  return scored(space, tokens, ndcgAgainst(space.labels, DEPTH)(top));
}

/**
 * Scores every sampled continuation by its reward and prunes at every token. The result is the best prefix seen, which
 * has at least one keyword if there is any candidate. `steps` holds each step's continuations, best first.
 */
export function beamSearch(
  space: SearchSpace,
  random: Random,
  { width, continuations, steps: most } = BEAM,
): { best: Sequence; steps: Sequence[][] } {
  const ndcg = ndcgAgainst(space.labels, DEPTH);
  const steps: Sequence[][] = [];
  let beams = [{ tokens: [] as number[], search: space.start }];
  let best: Sequence | undefined;
  while (steps.length < most && beams.length) {
    // BM25 ignores order, so two orders of the same words are one continuation.
    const tried = new Set<string>();
    const children = beams.flatMap((parent) =>
      drawDistinct(space.probabilities, continuations, random).flatMap((token) => {
        const [tokens, keyword] = [[...parent.tokens, token], space.candidates[token]];
        const bag = tokens.toSorted((a, b) => a - b).join();
        if (!keyword || tried.has(bag)) return [];
        tried.add(bag);
        const top = topWith(parent.search, keyword, space.weight);
        return [{ parent, keyword, top, sequence: scored(space, tokens, ndcg(top)) }];
      }),
    );
    children.sort((a, b) => b.sequence.reward - a.sequence.reward);
    steps.push(children.map(({ sequence }) => sequence));
    const leader = children[0]?.sequence;
    if (leader && (!best || leader.reward > best.reward)) best = leader;
    beams = children.slice(0, width).map(({ parent, keyword, top, sequence }) => ({
      tokens: sequence.tokens,
      search: extend(parent.search, keyword, space.weight, top),
    }));
  }
  return { best: best ?? scoreSequence(space, []), steps };
}

/** The likeliest tokens that together have `topP` of the probability keep theirs; the rest get none. */
export function nucleus(probabilities: number[], topP = TOP_P): number[] {
  const kept = probabilities.map(() => 0);
  let mass = 0;
  for (const [token, probability] of [...probabilities.entries()].sort((a, b) => b[1] - a[1])) {
    if (mass >= topP) break;
    kept[token] = probability;
    mass += probability;
  }
  return kept;
}

/** The policy has no end token, so a sample's length is drawn too. */
export function nucleusSample(space: SearchSpace, random: Random): Sequence {
  const kept = nucleus(space.probabilities);
  return scoreSequence(
    space,
    Array.from({ length: 1 + Math.floor(random() * BEAM.steps) }, () => draw(kept, random)),
  );
}
