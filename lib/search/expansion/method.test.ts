import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { matchTerms } from "#db/search/search-lookup";
import { shelve } from "#e2e/harness/shelf";
import { indexesOf } from "../lexical";
import { beamSearch, nucleus, type SearchSpace, scoreSequence } from "./beam";
import { importanceWeight, type LossValue, paperLoss, rankingLoss, sequenceLoss } from "./losses";
import { bestPlaces, bestRows, buildPostings, lookUp, postingsOf, scoreTerms } from "./postings";
import { seededRandom } from "./random";
import { DEPTH, extend, ndcgAgainst, reward, startSearch } from "./reward";

const WORDS = ["red", "green", "blue", "pink", "gold", "teal", "plum", "rust"];
const tiny = (texts: string[]) => buildPostings([texts.map((terms, row) => ({ row, terms }))]);

function randomTexts(count: number, seed: number): string[] {
  const random = seededRandom(seed);
  return Array.from({ length: count }, () =>
    Array.from({ length: 1 + random() * 6 }, () => WORDS[Math.floor(random() ** 2 * 8)]).join(" "),
  );
}

describe("postings in memory", () => {
  it("score as FTS5 does", async () => {
    const id = await shelve(Object.fromEntries(randomTexts(150, 1).map((text, at) => [`Page ${at}`, text])));
    const postings = await postingsOf((await indexesOf([id]))[0] ?? expect.unreachable());
    await fc.assert(
      fc.asyncProperty(fc.subarray([...WORDS, "page"], { minLength: 1 }), async (terms) => {
        const ours = new Map(
          bestRows(postings, scoreTerms(postings, lookUp(postings, terms)), 150).map(({ row, score }) => [row, score]),
        );
        const theirs = await matchTerms(id, terms, 150);
        expect(ours.size).toBe(theirs.length);
        for (const { row, score } of theirs) expect((ours.get(row) ?? 0) / score).toBeCloseTo(1, 6);
      }),
    );
  });

  it("give the same top 100 a keyword at a time as from scratch", async () => {
    const postings = await tiny(randomTexts(400, 2));
    fc.assert(
      fc.property(fc.array(fc.constantFrom(...WORDS), { maxLength: 6 }), fc.nat(399), (words, hidden) => {
        const keywords = lookUp(postings, words);
        const stepwise = keywords.reduce(
          (search, keyword) => extend(search, keyword, 1),
          startSearch(scoreTerms(postings, []), hidden),
        );
        expect(stepwise.top).toEqual(bestPlaces(scoreTerms(postings, keywords), DEPTH, hidden));
      }),
    );
  });
});

describe("values worked out on paper", () => {
  it("nDCG", () => {
    // (0.5 / log2 2 + 0 + 1 / log2 4) / (1 / log2 2 + 0.5 / log2 3) = 1 / 1.315465
    expect(
      ndcgAgainst(
        new Map([
          [7, 1],
          [3, 0.5],
        ]),
        100,
      )([3, 5, 7]),
    ).toBeCloseTo(0.760188, 5);
  });

  it("the reward", async () => {
    const postings = await tiny(["red blue", "red blue", "red gold", "red"]);
    // 0.75 − 0.005 · (2/4 + 2/4 + 1/4) + 0.01 · −3
    expect(
      reward(postings, { ndcg: 0.75, keywords: lookUp(postings, ["blue", "blue", "gold"]), logProbability: -3 }),
    ).toBeCloseTo(0.71375, 10);
  });

  it("the importance weight", () => {
    // 0.5 / (0.2 · 0.5 + 0.8) · sigmoid(0) = 5/18
    expect(importanceWeight(Math.log(0.5), 0.5)).toBeCloseTo(5 / 18, 10);
    // 0.25 / 0.85 · sigmoid(3) = 0.294118 · 0.952574
    expect(importanceWeight(Math.log(0.25), 1)).toBeCloseTo(0.280169, 5);
  });

  it("the paper's loss", () => {
    // The policy gives 0.5, 0.25 and 0.25, so the weights are the two above: (0.277778 · ln 2 + 0.280169 · ln 4) / 0.557947
    const features = [[1], [0], [0]];
    const samples = [
      { features, tokens: [0, 0], reward: 0.5 },
      { features, tokens: [1, 2], reward: 1 },
    ];
    expect(paperLoss([Math.LN2], samples).value).toBeCloseTo(1.041206, 5);
  });

  it("the nucleus", () => {
    expect(nucleus([0.03, 0.6, 0.01, 0.36])).toEqual([0, 0.6, 0, 0.36]);
  });
});

describe("gradients against finite differences", () => {
  const numbers = (length: number) =>
    fc.array(fc.double({ min: -1, max: 1, noNaN: true }), { minLength: length, maxLength: length });
  const table = (rows: number, columns: number) => fc.array(numbers(columns), { minLength: rows, maxLength: rows });

  function expectSlopes({ gradient }: LossValue, weights: number[], valueAt: (weights: number[]) => number): void {
    const nudged = (at: number, step: number) => valueAt(weights.with(at, (weights[at] ?? 0) + step));
    for (const at of weights.keys()) expect(gradient[at]).toBeCloseTo((nudged(at, 1e-5) - nudged(at, -1e-5)) / 2e-5, 6);
  }

  it("the paper's loss, with its weights held still", () => {
    fc.assert(
      fc.property(numbers(3), table(4, 3), (weights, features) => {
        const samples = [
          { features, tokens: [0, 2, 2], reward: 0.9 },
          { features, tokens: [3], reward: 0.4 },
        ];
        const losses = (at: number[]) => samples.map(({ tokens }) => sequenceLoss(at, features, tokens).value);
        const [first = 0, second = 0] = losses(weights).map((loss, at) =>
          importanceWeight(-loss, samples[at]?.reward ?? 0),
        );
        expectSlopes(paperLoss(weights, samples), weights, (at) => {
          const [one = 0, other = 0] = losses(at);
          return (first * one + second * other) / (first + second);
        });
      }),
    );
  });

  it("the ranking loss", () => {
    fc.assert(
      fc.property(numbers(3), table(4, 3), numbers(3), table(3, 4), (weights, features, base, gains) => {
        const one = { features, base, gains: gains.map((gain) => Float32Array.from(gain)), target: [0.7, 0, 0.3] };
        expectSlopes(rankingLoss(weights, one), weights, (at) => rankingLoss(at, one).value);
      }),
    );
  });
});

describe("the beam", () => {
  async function arenaFor(seed: number): Promise<SearchSpace> {
    const postings = await tiny([...randomTexts(30, seed), WORDS.join(" ")]);
    const labels = new Map([
      [seed % 30, 1],
      [(seed + 7) % 30, 0.6],
      [(seed + 11) % 30, 0.3],
    ]);
    const start = startSearch(scoreTerms(postings, lookUp(postings, ["green"])));
    return {
      postings,
      labels,
      start,
      candidates: lookUp(postings, WORDS.slice(4)),
      probabilities: [0.4, 0.3, 0.2, 0.1],
      weight: 1,
    };
  }
  const sequences = (length: number): number[][] =>
    length ? sequences(length - 1).flatMap((tokens) => [0, 1, 2, 3].map((token) => [...tokens, token])) : [[]];

  it("finds what an exhaustive search finds when it is wide enough, and never more when it is not", async () => {
    await fc.assert(
      fc.asyncProperty(fc.nat(10_000), async (seed) => {
        const space = await arenaFor(seed);
        const best = Math.max(...[1, 2, 3].flatMap(sequences).map((tokens) => scoreSequence(space, tokens).reward));
        expect(
          beamSearch(space, seededRandom(seed), { width: 20, continuations: 4, steps: 3 }).best.reward,
        ).toBeCloseTo(best, 10);
        const narrow = beamSearch(space, seededRandom(seed), { width: 1, continuations: 2, steps: 3 }).best;
        expect(narrow.reward).toBeLessThanOrEqual(best + 1e-10);
        expect(narrow.reward).toBeCloseTo(scoreSequence(space, narrow.tokens).reward, 10);
      }),
      { numRuns: 30 },
    );
  });

  it("continues only the five best of each step", async () => {
    const { steps } = beamSearch(await arenaFor(1), seededRandom(1));
    expect(steps).toHaveLength(32);
    for (const [at, step] of steps.slice(1).entries()) {
      const survivors = steps[at]?.slice(0, 5).map(({ tokens }) => tokens);
      for (const { tokens } of step) expect(survivors).toContainEqual(tokens.slice(0, -1));
    }
  });
});
