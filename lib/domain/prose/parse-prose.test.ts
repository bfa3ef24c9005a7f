import { describe, expect, it } from "vitest";
import { claimsOf } from "#lib/domain/article/body";
import { parseProse } from "./parse-prose";

const cited = (markdown: string) =>
  claimsOf(parseProse(markdown)).map(({ sentence }) => [sentence.text, ...sentence.factIds]);
const blocks = (markdown: string) => parseProse(markdown).flatMap((section) => section.blocks);

describe("markers", () => {
  it.each([
    "One is so [@a]. Two is so [@b][@c].",
    "One is so.[@a] Two is so.[@b][@c]",
    "One is so. [@a] Two is so. [@b] [@c]",
    "One is so [@a]. Two is so [@b], [@c].",
    "One[@a] is so. Two is so [@b; @c].",
    "One is so.[@a]Two is so.\n\n[@b, @c]",
    "One is\r\nso.[@a]\r\nTwo is so.[@b][@c][@b]",
  ])("go to the sentence that they stand in or follow: %j", (markdown) => {
    expect(cited(markdown)).toEqual([
      ["One is so.", "a"],
      ["Two is so.", "b", "c"],
    ]);
  });

  it.each([
    "Fees rose 3.5 percent in a year.",
    "Some plans, e.g. Pro, are exempt.",
    "The U.S. Treasury holds it.",
    "Read a[0] before a[1].",
    "Stop!",
    "解約後30日間はデータを保持します。",
  ])("leave %j whole", (text) => {
    expect(cited(`${text}[@a] ${text}[@b]`)).toEqual([
      [text, "a"],
      [text, "b"],
    ]);
  });

  it("end a sentence after an abbreviation, and a fragment at the end of a line", () => {
    expect(cited("Sold in the U.S.[@a] Customers pay tax[@b]\nfree plans do not")).toEqual([
      ["Sold in the U.S.", "a"],
      ["Customers pay tax", "b"],
      ["free plans do not"],
    ]);
  });

  it("split Japanese, which has no spaces", () => {
    expect(cited("保持します[@a]。削除します。[@b]以上です。")).toEqual([
      ["保持します。", "a"],
      ["削除します。", "b"],
      ["以上です。"],
    ]);
  });

  it("are text in code and when escaped", () => {
    expect(cited("Type `[@x]` or \\[@y].[@a]")).toEqual([["Type [@x] or [@y].", "a"]]);
  });
});

describe("structure", () => {
  it("starts with the lead, and knows two levels of heading", () => {
    const outline = parseProse("# A [@x]\n\n### B\n\n#### C#").map(({ heading, level }) => [heading, level]);
    expect(outline).toEqual([
      [null, 1],
      ["A", 2],
      ["B", 3],
      ["C#", 3],
    ]);
  });

  it.each(["**Pro plans:** Kept.[@a]", "**Pro plans**: Kept.[@a]"])("reads the label of %j", (markdown) => {
    expect(blocks(markdown)).toMatchObject([{ label: "Pro plans", sentences: [{ text: "Kept.", spans: [] }] }]);
  });

  it("nests lists, and cites code by the line after it", () => {
    const found = blocks(
      "1. Open it.[@a]\n   - Or not.[@b]\n2. Run:\n   ```sh\n   ls [@x]\n   ```\n   [@c]\n\n> Said.[@d]",
    );
    expect(found).toMatchObject([
      { kind: "step", depth: 0 },
      { kind: "item", depth: 1 },
      { kind: "step", depth: 0, sentences: [{ leadIn: true }] },
      { kind: "code", depth: 1, sentences: [{ text: "ls [@x]", factIds: ["c"] }] },
      { kind: "prose", depth: 0, quotation: true },
    ]);
  });

  it("makes a sentence of each row, and gives a marker below the table to its uncited rows", () => {
    const markdown = "| Plan | Days |\n|-|-|\n| Pro [@a] | 30. Or 60. |\n| a\\|b | |\n[@b]";
    expect(blocks(markdown)[0]?.columns).toEqual(["Plan", "Days"]);
    expect(cited(markdown)).toEqual([
      ["Pro | 30. Or 60.", "a"],
      ["a|b | ", "b"],
    ]);
  });

  it.each([
    ["Do this:\n\n- Go.", true],
    ["Do this within 30 days:\n\n- Go.", undefined],
    ["Do this:[@a]\n\n- Go.", undefined],
    ["Do this:\n\nGo.", undefined],
    ["- Do this:\n- Go.", undefined],
  ])("decides whether %j starts with a lead-in", (markdown, leadIn) => {
    expect(blocks(markdown)[0]?.sentences[0]?.leadIn).toBe(leadIn);
  });

  it("refuses endless nesting", () => {
    expect(() => parseProse(`${"> ".repeat(100)}deep`)).toThrow(/nested/);
  });
});

describe("untrusted markup", () => {
  it("keeps HTML and link definitions as text", () => {
    expect(cited("<script>alert(1)</script>[@a]\n\n[1]: https://example.com")).toEqual([
      ["<script>alert(1)</script>", "a"],
      ["[1]: https://example.com"],
    ]);
  });

  it("keeps only http, https and mailto addresses", () => {
    const [block] = blocks(
      "[a](https://example.com) [b](javascript:alert(1)) [c](mailto:x@example.com) [d](/e) ![f](data:x)",
    );
    expect(block?.sentences[0]?.spans.map(({ href }) => href)).toEqual([
      "https://example.com",
      undefined,
      "mailto:x@example.com",
      undefined,
      undefined,
    ]);
  });
});
