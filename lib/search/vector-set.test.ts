import fc from "fast-check";
import { expect, it } from "vitest";
import { bestOf, byScore } from "./best-of";
import { seededRandom } from "./expansion/random";
import { VectorSet } from "./vector-set";
import { dot, pack, unpack } from "./vectors";

function unitVector(seed: number): Float32Array {
  const random = seededRandom(seed * 7919);
  const values = Float32Array.from({ length: 64 }, () => random() - 0.5);
  const length = Math.hypot(...values);
  return values.map((value) => value / length);
}

function setOf(size: number): VectorSet {
  const set = new VectorSet();
  for (let row = 0; row < size; row++) set.add(row, unpack(pack(unitVector(row))));
  return set;
}

it("picks the same best few as a full sort", () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: -5, max: 5 })), fc.integer({ min: 1, max: 4 }), (scores, limit) => {
      const sorted = scores.map((score, row) => ({ row, score })).sort(byScore);
      expect(bestOf(scores.keys(), (row) => scores[row] ?? 0, limit)).toEqual(sorted.slice(0, limit));
    }),
  );
});

it("keeps each remaining row's cosine when others are removed", () => {
  fc.assert(
    fc.property(fc.uniqueArray(fc.nat(19)), (kept) => {
      const [set, query] = [setOf(20), unitVector(99)];
      set.keepOnly(new Set(kept));
      const found = set.nearest(query, 20);
      expect(new Set(found.map(({ row }) => row))).toEqual(new Set(kept));
      for (const { row, score } of found) expect(Math.abs(score - dot(query, unitVector(row)))).toBeLessThan(0.01);
    }),
  );
});

it("finds a vector among more than it compares in full", () => {
  expect(setOf(9000).nearest(unitVector(8765), 1)).toMatchObject([{ row: 8765 }]);
});
