import fc from "fast-check";
import { expect, test } from "vitest";
import { claimsOf, withUniqueIds } from "#lib/domain/article/body";
import { parseProse } from "#lib/domain/prose/parse-prose";
import { changesSince } from "./second-pass";

const revision = (markdown: string, title = "Refunds") => ({
  number: 1,
  title,
  sections: withUniqueIds(parseProse(markdown)),
});

test("a changed title or heading is listed once, and a sentence that moves to another section is listed itself", () => {
  const before = revision(
    "## Refunded\n\nAnnual plans.[@a]\n\n## Never refunded\n\nDomains.[@b] Addresses.[@c]\n\n## Notes\n\nAsk us.[@d]",
  );
  const now = revision(
    "## Refunded\n\nAnnual plans.[@a] Addresses.[@c]\n\n## Never refunded\n\nDomains.[@b]\n\n## Help\n\nAsk us.[@d]",
    "Money",
  );
  const { sentences, others } = changesSince([before], now);
  expect(Object.values(sentences)).toEqual([{ since: 1, was: "Addresses." }]);
  expect(others.map(({ kind, text }) => `${kind} ${text}`)).toEqual([
    "Removed Title: Refunds",
    "Removed Heading: Notes",
    "Added Title: Money",
    "Added Heading: Help",
  ]);
});

test("whatever is edited, every wording that went and every one that came is shown", () => {
  const words = fc.array(fc.constantFrom("plan", "refund", "days", "owner", "data"), { minLength: 1, maxLength: 3 });
  const sentence = fc
    .tuple(words, fc.constantFrom("a", "b", "c"))
    .map(([some, fact]) => `The ${some.join(" ")}.[@${fact}]`);
  const text = fc.array(sentence, { maxLength: 6 }).map((all) => revision(all.join(" ")));
  fc.assert(
    fc.property(text, text, (before, now) => {
      const { sentences, others } = changesSince([before], now);
      const [earlier, later] = [before, now].map(({ sections }) => claimsOf(sections).map((placed) => placed.sentence));
      const shown = [...others.map((one) => one.text), ...Object.values(sentences).map(({ was }) => was)].join(" ");
      for (const old of earlier ?? [])
        if (!later?.some((one) => one.text === old.text)) expect(shown).toContain(old.text);
      for (const { id } of later ?? []) expect(id in sentences).toBe(!earlier?.some((old) => old.id === id));
    }),
    { seed: 20261226, numRuns: 300 },
  );
});
