import { setImmediate as nextTurn } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { inFlight, overlapped } from "./in-flight";

function watchedWork() {
  const seen = { running: 0, most: 0, begun: 0 };
  const work = async (turns) => {
    seen.begun++;
    seen.most = Math.max(seen.most, ++seen.running);
    for (let turn = 0; turn < Math.abs(turns); turn++) await nextTurn();
    seen.running--;
    if (turns < 0) throw new Error(`failed ${turns}`);
    return turns;
  };
  return { seen, work };
}

test("results keep their order, and as many run at once as are allowed", () =>
  fc.assert(
    fc.asyncProperty(fc.array(fc.integer({ min: 1, max: 9 }), { maxLength: 60, size: "max" }), async (items) => {
      const { seen, work } = watchedWork();
      expect(await Array.fromAsync(inFlight(items, work, 3))).toEqual(items);
      expect(seen.most).toBe(Math.min(3, items.length));
    }),
    { seed: 1, numRuns: 30 },
  ));

test("a failure comes after the results before it, and leaves nothing running", async () => {
  const { seen, work } = watchedWork();
  const results = [];
  const read = async () => {
    for await (const result of inFlight([5, -3, -1, ...Array(100).fill(9)], work, 3)) results.push(result);
  };
  await expect(read()).rejects.toThrow("failed -3");
  expect([results, seen.running]).toEqual([[5], 0]);
  expect(seen.begun).toBeLessThan(10);
});

test("the next page is begun early, keeps its place, and is stopped with the reader", async () => {
  const { seen, work } = watchedWork();
  const pages = () => overlapped([[9, 8], [1], [], [3, 20], [30]], (page) => inFlight(page, work));
  expect(await Array.fromAsync(pages())).toEqual([9, 8, 1, 3, 20, 30]);
  expect(seen.most).toBe(3);
  for await (const result of pages()) if (result === 3) break;
  expect(seen.running).toBe(0);
});
