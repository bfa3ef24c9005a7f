import fc from "fast-check";
import { describe, expect, it } from "vitest";
import {
  type Block,
  citationNumbers,
  claimsOf,
  makeSentence,
  mapSentences,
  type Section,
  withUniqueIds,
} from "#lib/domain/article/body";
import { assertKept, typedSections } from "#lib/domain/editing/typed-markdown";
import { plain, type RichText } from "#lib/domain/text/rich-text";
import { parseProse } from "./parse-prose";
import { proseMarkdown } from "./prose-markdown";
import { rowSentence } from "./rows";

const SEEDED = { seed: 20261225, numRuns: 150 };
const AWKWARD = [
  ..."[]*_`|\\<>#!&-+~():,;=\"'\t\n。「」😀\u00a0",
  "[@x]",
  "![@x]",
  "**",
  "```",
  "1.",
  ". ",
  "? ",
  "&amp;",
  "&NoBreak;",
];
const WORDS = [" ", " ", " ", "Plans", "end", "U.S.", "e.g.", "3.5", "a[0]", "解約", "https://example.com/a_b", "<b>"];

const text = fc
  .array(fc.constantFrom(...AWKWARD, ...WORDS, ...WORDS), { minLength: 1, maxLength: 10 })
  .map((parts) => parts.join("").trim())
  .filter(Boolean);
const rich: fc.Arbitrary<RichText> = text.chain((value) => {
  const places = [0, ...[...value].map((_, index, all) => all.slice(0, index + 1).join("").length)];
  const kind = fc.constantFrom(
    "link" as const,
    "code" as const,
    "strong" as const,
    "emphasis" as const,
    "image" as const,
  );
  const span = fc
    .tuple(kind, fc.constantFrom(...places), fc.constantFrom(...places))
    .map(([kind, a, b]) => ({ kind, start: Math.min(a, b), end: Math.max(a, b), href: "https://example.com/(a)" }));
  return fc.array(span, { maxLength: 3 }).map((spans) => ({ text: value, spans }));
});
const factIds = fc.subarray(["f1", "f2", "f3", "f4"], { maxLength: 2 });
const some = <Value>(value: fc.Arbitrary<Value>) => fc.array(value, { minLength: 1, maxLength: 3 });

function articles(words: fc.Arbitrary<RichText>): fc.Arbitrary<Section[]> {
  // An uncited sentence that ends in a colon may be a lead-in, which the parser decides.
  const sentence = fc
    .tuple(words, factIds)
    .map(([said, ids]) => makeSentence(said, said.text.endsWith(":") ? ["f5"] : ids));
  const content = fc.oneof(
    { weight: 4, arbitrary: fc.record({ kind: fc.constantFrom("prose", "item", "step"), sentences: some(sentence) }) },
    fc.tuple(text, factIds).map(([code, ids]) => ({ kind: "code", sentences: [makeSentence(plain(code), ids)] })),
    fc.record({
      kind: fc.constant("row"),
      columns: fc.tuple(text, text, text),
      sentences: some(fc.tuple(some(words), factIds).map(([cells, ids]) => rowSentence(cells, ids))),
    }),
  );
  const extras = fc.record(
    { depth: fc.nat(2), label: text, quotation: fc.constant(true) },
    { requiredKeys: ["depth"] },
  );
  const blocks = fc.array(fc.tuple(content, extras), { maxLength: 4 }).map((parts) => {
    let deepest = 0;
    return parts.map(([body, rest]) => {
      const block = { ...body, ...rest, depth: Math.min(rest.depth, deepest) } as Block;
      deepest = block.depth + Number(block.kind === "item" || block.kind === "step");
      return block;
    });
  });
  const section = fc.record({ heading: text, level: fc.constantFrom(2, 3), blocks });
  return fc
    .tuple(blocks, fc.array(section, { maxLength: 2 }))
    .map(([lead, body]) => withUniqueIds([{ heading: null, level: 1, blocks: lead }, ...body]));
}

const withoutSpans = (sections: Section[]) => mapSentences(sections, (sentence) => [{ ...sentence, spans: [] }]);

describe("writing and reading back", () => {
  it("gives the same sections and ids for any text", () => {
    fc.assert(
      fc.property(articles(text.map(plain)), (sections) => {
        expect(parseProse(proseMarkdown(sections))).toEqual(sections);
      }),
      SEEDED,
    );
  });

  it("gives the same words and ids under any markup, even such as Markdown cannot express", () => {
    fc.assert(
      fc.property(articles(rich), (sections) => {
        expect(withoutSpans(parseProse(proseMarkdown(sections)))).toEqual(withoutSpans(sections));
      }),
      SEEDED,
    );
  });

  it("writes nothing that the editor would refuse to save", () => {
    fc.assert(
      fc.property(articles(rich), (sections) => {
        const markdown = proseMarkdown(sections);
        expect(() => assertKept(markdown, typedSections(markdown))).not.toThrow();
      }),
      { ...SEEDED, numRuns: 50 },
    );
  });

  it("leaves ordinary Markdown as a person typed it", () => {
    const markdown = [
      "Use **bold**, *slant*, `a. B` and [the *page*](https://example.com).[@a] Stop![@b][@c]",
      "## Steps",
      "**Owners:** Do this:",
      "1. Open it.[@a]\n   - Or mail help@example.com.[@b]",
      "| Plan | Days |\n| --- | --- |\n| Pro | 30[@c] |",
      "```\nls -l\n```",
      "[@d]",
      "> 保持します。[@a]削除します。[@b]\n",
    ].join("\n\n");
    expect(proseMarkdown(parseProse(markdown))).toBe(markdown);
  });

  it("does not take a source's own bold opening for a label", () => {
    const sentence = makeSentence({ text: "Note: it ends.", spans: [{ kind: "strong", start: 0, end: 5 }] }, ["a"]);
    const sections = [
      { heading: null, level: 1, blocks: [{ kind: "prose" as const, depth: 0, sentences: [sentence] }] },
    ];
    expect(parseProse(proseMarkdown(sections))).toEqual(sections);
  });
});

describe("writing for a reader", () => {
  it("numbers citations from 1 in reading order, and each number leads to its fact", () => {
    fc.assert(
      fc.property(articles(text.map(plain)), (sections) => {
        const numbers = citationNumbers(sections);
        const shown = [...proseMarkdown(sections, (id) => `{${numbers.get(id)}}`).matchAll(/\{(\d+)\}/g)].map(([, n]) =>
          Number(n),
        );
        const references = [...numbers.keys()];
        expect(shown.map((n) => references[n - 1])).toEqual(
          claimsOf(sections).flatMap(({ sentence }) => sentence.factIds),
        );
        expect([...new Set(shown)]).toEqual(references.map((_, index) => index + 1));
      }),
      SEEDED,
    );
  });

  it("leaves out images, dead links and the parser's own signs", () => {
    const sections = parseProse(
      "See ![the plan](https://example.com/p.png) and [this](/x)[@a]\none.&NoBreak; Two.[@b]",
    );
    expect(proseMarkdown(sections, () => "")).toBe("See the plan and this one. Two.\n");
  });
});
