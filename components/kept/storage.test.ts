import { expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { forget, keep, keptUnder } from "./storage";

function storage() {
  const items: Record<string, string> = Object.create({
    getItem: (key: string) => items[key] ?? null,
    setItem: (key: string, text: string) => Object.assign(items, { [key]: text }),
    removeItem: (key: string) => delete items[key],
  });
  return items;
}

test("a tab that took over a draft forgets it only as it was then", () => {
  vi.useFakeTimers().stubGlobal("localStorage", storage()).stubGlobal("sessionStorage", storage());
  onTestFinished(() => void vi.useRealTimers().unstubAllGlobals());
  const adopted = Date.now();
  keep("note", "a", { value: "One" });
  vi.advanceTimersByTime(10);
  keep("note", "a", { value: "One, two" });
  vi.stubGlobal("sessionStorage", storage());
  const others = () => keptUnder("note", z.object({ value: z.string() })).others;
  forget("note", "a", adopted);
  expect(others()).toMatchObject([{ value: "One, two" }]);
  forget("note", "a", Date.now());
  expect(others()).toEqual([]);
});
