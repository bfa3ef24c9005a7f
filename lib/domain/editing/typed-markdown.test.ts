import fc from "fast-check";
import MarkdownIt from "markdown-it";
import { expect, it } from "vitest";
import { isProblem } from "../problem";
import { baseOf, contentOf } from "./draft";

function savedAndLoaded(markdown: string): string {
  const content = contentOf({ title: "Title", markdown, heldBack: [] }, []);
  return baseOf({ ...JSON.parse(JSON.stringify(content)), number: 1 }).markdown;
}

it.each([
  "3. Third.\n4. Fourth.\n",
  "1. First.\n\nThen wait.\n\n2. Second.\n",
  "- Outer.\n\n  5. Inner.\n",
  "See ![the plan](images/plan.png) and ![](https://example.com/a.png).\n",
  "See [the plans](../plans.md#pro).[@a]\n",
  '```sh title="Install"\nnpm start\n```\n',
])("gives back %j as it was typed", (markdown) => {
  expect(savedAndLoaded(markdown)).toBe(markdown);
});

it("keeps the address of a reference-style link and picture", () => {
  expect(savedAndLoaded("See [the terms][t] and ![a map][].[@a]\n\n[t]: https://example.com/t\n[a map]: map.png")).toBe(
    "See [the terms](https://example.com/t) and ![a map](map.png).[@a]\n",
  );
});

it.each([
  ["One.\n\n#### Deep", /Line 3, “#### Deep”: an article has two levels of heading/],
  ["One.\n\n---\n\nTwo.", /Line 3.*no horizontal rules/],
  ["## See [this](https://example.com)\n\nOne.", /Line 1.*a link can stand only in a sentence/],
  ["[a](javascript:alert(1))", /its address must be https/],
  ['[a](https://example.com "Tip")', /title in quotation marks/],
  ["One.\n\n[unused]: https://example.com", /no link uses this definition/],
  ["## Heading[@a]\n\nOne.", /a citation must stand in a sentence/],
  ["| A |\n| --: |\n| 1 |", /cannot be aligned/],
])("says what it cannot keep of %j", (markdown, cause) => {
  expect(() => savedAndLoaded(markdown)).toThrow(cause);
});

const words = fc.constantFrom("Plans", "end soon.", "3.5%", "a_b", "解約。", "(it)", "Stop!", "x < y", "U.S.", "2) a");
const some = (part: fc.Arbitrary<string>, gap: string) =>
  fc.array(part, { minLength: 1, maxLength: 3 }).map((parts) => parts.join(gap));
const address = fc.constantFrom("https://example.com/a_b?c=1", "../b.md", "/c#d", "mailto:a@example.com");
const plainInline = fc.oneof(
  words,
  fc.constantFrom("**bold words**", "*slanted*", "`a. B`", "[terms][ref]", "<https://example.com/x>"),
  fc.tuple(fc.constantFrom("", "!"), address).map(([bang, href]) => `${bang}[a label](${href})`),
);
const oddInline = fc.constantFrom(
  '[a](/b "c")',
  "**Two. Sentences.**",
  "[a](tel:1)",
  "*",
  "\\*",
  "[",
  "&copy;",
  "~~a~~",
);

function documents(inline: fc.Arbitrary<string>, odd: string[]): fc.Arbitrary<string> {
  const line = some(inline, " ").map((text) => `See ${text}`);
  const list = fc
    .tuple(
      fc.constantFrom("-", "1.", "3.", "7)"),
      fc.array(fc.tuple(line, fc.option(line)), { minLength: 1, maxLength: 3 }),
    )
    .map(([sign, items]) =>
      items.map(([own, inner]) => `${sign} ${own}${inner ? `\n${" ".repeat(sign.length)} - ${inner}` : ""}`).join("\n"),
    );
  const block = fc.oneof(
    line,
    list,
    line.map((text) => `> ${text}`),
    fc.tuple(line, line).map(([one, other]) => `| A | B |\n| - | - |\n| ${one} | ${other} |`),
    fc.constantFrom("## Section", "### Part", "```js\nlet a = [1];\n\n  b();\n```", "**Owners:** Only they.", ...odd),
  );
  return some(block, "\n\nText.\n\n").map((text) => `${text}\n\nSee [terms][ref]\n\n[ref]: https://example.com/ref\n`);
}

/** By another parser than ours. Spacing, and where a style's tags are closed and opened again, do not show. */
const rendered = (markdown: string) =>
  new MarkdownIt()
    .render(markdown)
    .replace(/<\/?p>|<br>|\s/g, "")
    .replace(/<\/(strong|em)><\1>/g, "");

const SEEDED = { seed: 20261226, numRuns: 80 };

it("saves ordinary Markdown so that it renders as typed", () => {
  fc.assert(
    fc.property(documents(plainInline, []), (markdown) => {
      expect(rendered(savedAndLoaded(markdown))).toBe(rendered(markdown));
    }),
    SEEDED,
  );
});

it("either keeps odd Markdown or refuses it, and accepts again what it has kept", () => {
  const odd = ["# Top", "***", "> > Deep", "1. a\n2.\n3. c", "- ## Heading", "## *Slanted*", "| A |\n|:-:|\n| b |"];
  fc.assert(
    fc.property(documents(fc.oneof(plainInline, plainInline, oddInline), odd), (markdown) => {
      let loaded: string;
      try {
        loaded = savedAndLoaded(markdown);
      } catch (error) {
        return void expect(isProblem(error, "invalid") && error.message).toMatch(/Line \d+/);
      }
      expect(rendered(loaded)).toBe(rendered(markdown));
      expect(savedAndLoaded(loaded)).toBe(loaded);
    }),
    SEEDED,
  );
});
