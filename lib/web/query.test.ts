import fc from "fast-check";
import { expect, it } from "vitest";
import { hostsOf, isPermitted } from "./domains";
import { fitQuery, onSites } from "./query";

it("fits any text into every service's limits", () => {
  const texts = fc.array(fc.string({ unit: "binary", maxLength: 400 }), { maxLength: 80 }).map((all) => all.join(" "));
  fc.assert(
    fc.property(texts, (text) => {
      const query = fitQuery(text);
      expect(query.length).toBeLessThanOrEqual(300);
      expect(query.split(" ").length).toBeLessThanOrEqual(50);
      expect(query.isWellFormed()).toBe(true);
      expect(query).not.toMatch(/(^| )[!:<]/);
    }),
  );
});

it.each(["COVID-19", "C#", "AC/DC", "β-blockers", "人工智能"])("sends %s as typed", (query) => {
  expect(fitQuery(query)).toBe(query);
});

it("names the allowed sites only while the query stays within the limits", () => {
  expect(onSites("refunds", ["a.test", "b.test"])).toBe("refunds (site:a.test OR site:b.test)");
  expect(onSites("refunds", Array(40).fill("a.test"))).toBe("refunds");
});

it.each([
  ["https://docs.example.test/a", ["example.test"], [], true],
  ["https://notexample.test/a", ["example.test"], [], false],
  ["https://example.test.other.test/", ["example.test"], [], false],
  ["https://example.test/docs/a", ["https://www.Example.test/docs/"], [], true],
  ["https://example.test/docs-old", ["example.test/docs"], [], false],
  ["https://blog.example.test./a", ["example.test"], ["*.blog.example.test"], false],
  ["https://bücher.test/", [], ["BÜCHER.test"], false],
  ["https://example.test/", ["not a domain"], [], false],
])("%s with allow %j and deny %j is permitted: %s", (url, allowDomains, denyDomains, permitted) => {
  expect(isPermitted(new URL(url), { allowDomains, denyDomains })).toBe(permitted);
});

it("does not have a service drop a whole host for one denied path", () => {
  expect(hostsOf({ allowDomains: [], denyDomains: ["a.test/blog", "b.test"] }).denied).toEqual(["b.test"]);
});
