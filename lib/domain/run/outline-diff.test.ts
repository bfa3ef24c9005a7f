import fc from "fast-check";
import { expect, test } from "vitest";
import type { Outline } from "./outline";
import { outlineDiff, outlineLines } from "./outline-diff";

const outlineOf = (...sections: string[][]): Outline =>
  sections.map(([heading = "", ...subheadings]) => ({ heading, subheadings, scope: "", factIds: [heading] }));

test("shows what the revision added, removed and moved", () => {
  const draft = outlineOf(["Data"], ["History"], ["Steps"], ["Refunds", "Monthly"]);
  const revised = outlineOf(["Steps"], ["refunds", "Monthly", "Annual"], ["Data"]);
  expect(outlineDiff(draft, revised).map(({ heading, change }) => `${change} ${heading}`)).toEqual([
    "removed History",
    "kept Steps",
    "kept refunds",
    "kept Monthly",
    "added Annual",
    "moved Data",
  ]);
});

test("a diff holds the whole revision in order, and every line of the draft once", () => {
  const section = fc.array(fc.constantFrom("A", "a", "B", "C", "D"), { minLength: 1, maxLength: 3 });
  const outline = fc.array(section, { maxLength: 6 }).map((sections) => outlineOf(...sections));
  fc.assert(
    fc.property(outline, outline, (draft, revised) => {
      const diff = outlineDiff(draft, revised);
      const without = (change: string) => diff.filter((line) => line.change !== change);
      expect(without("removed").map((line) => ({ ...line, change: "kept" }))).toEqual(outlineLines(revised));
      const keys = (lines: typeof diff) => lines.map(({ key }) => key).sort();
      expect(keys(without("added"))).toEqual(keys(outlineLines(draft)));
    }),
    { seed: 2 },
  );
});
