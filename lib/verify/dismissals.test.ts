import fc from "fast-check";
import { expect, test } from "vitest";
import type { Passage } from "#lib/domain/library/document";
import { evidenceAt } from "#lib/domain/run/research";
import { dismissalKey, dismissalsText, parseDismissals } from "./dismissals";

function quote(text: string, heading = "Logs", before = "") {
  const passage = { id: before, text: before + text, headings: [heading], units: [], document: { title: "Policy" } };
  return evidenceAt(passage as unknown as Passage, { start: before.length, end: passage.text.length });
}
const said = (text: string, leadIn = "") => ({ text, leadIn });

test("a key outlives moves and formatting, and no change of the sentence or its evidence", () => {
  const [kept, other] = [quote("Logs are kept for 30 days."), quote("Backups are daily.")];
  const sentence = said("Logs last a year.");
  const key = dismissalKey([kept, other], sentence);
  const moved = quote("Logs are kept\nfor 30 days", "Logs", "A new opening. ");
  expect(dismissalKey([other, moved], said("Logs  last a year"))).toBe(key);

  const changed = [
    dismissalKey([kept, other], said("Logs last a week.")),
    dismissalKey([kept, other], said("Logs last a year.", "On the free plan:")),
    dismissalKey([quote("Logs are kept for 60 days."), other], sentence),
    dismissalKey([quote("Logs are kept for 30 days.", "Trials"), other], sentence),
    dismissalKey([kept], sentence),
    dismissalKey([kept, other]),
  ];
  expect(new Set([key, ...changed]).size).toBe(7);
});

test("the file reads back as it was written", () => {
  const text = fc.oneof(fc.string({ unit: "grapheme" }), fc.constantFrom("no", "1e3", "007", "a: b # c", "null"));
  const entries = fc.array(fc.record({ sentence: text, flag: text, reason: text, key: text }), { minLength: 1 });
  fc.assert(
    fc.property(entries, (some) => {
      const dismissals = new Map([["docs/a: b.md", some]]);
      expect(parseDismissals(dismissalsText(dismissals), "file")).toEqual(dismissals);
    }),
    { seed: 1, numRuns: 40 },
  );
  expect(parseDismissals(dismissalsText(new Map()), "file").size).toBe(0);
});

test("a damaged file is refused by name", () => {
  expect(() => parseDismissals("a.md:\n  - sentence: x\n", "d.yml")).toThrow(/d\.yml .*a\.md, entry 1, key/);
  expect(() => parseDismissals("<<<<<<< HEAD\na.md: [\n", "d.yml")).toThrow("d.yml is not a file of dismissals");
});
