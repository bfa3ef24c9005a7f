import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { claimsOf } from "#lib/domain/article/body";
import { markedProse, readProse } from "./read-prose";

const labels = {
  facts: new Map([1, 2, 3].map((number) => [`F${number}`, `id${number}`])),
  links: new Map([["L1", "https://example.com/a_(b)"]]),
};

describe("markedProse", () => {
  it.each([
    ["One. [F1][F2]", "One. [@id1][@id2]"],
    ["One [F1, F3].", "One [@id1][@id3]."],
    ["One [F1-F3].", "One [@id1][@id2][@id3]."],
    ["One [^f2].", "One [@id2]."],
    ["One (F2).", "One [@id2]."],
    ["一。【F1】", "一。[@id1]"],
    ["One [F9].", "One."],
    ["One [1]. Two.[@id1]", "One. Two."],
    ["Open help (F1). [F2]", "Open help (F1). [@id2]"],
    ["Use a[0] or `b[F1] [2]`. [F2]", "Use a[0] or `b[F1] [2]`. [@id2]"],
    ["```\nx = [1]\nSources:\n```\n[F1]", "```\nx = [1]\nSources:\n```\n[@id1]"],
    ["[F1] One.\n[F2] Two.", "One. [@id1]\nTwo. [@id2]"],
    ["- [F1] One. More.\n- Two. [F2]\n\nEnd. [F3]", "- One. [@id1] More. [@id1]\n- Two. [@id2]\n\nEnd. [@id3]"],
    ["From: Plans\n[F1] We offer:\nUnder: We offer:\n[F2] (list item) Two.", "We offer: [@id1]\n- Two. [@id2]"],
    ["From: is a header of the email. [F1]", "From: is a header of the email. [@id1]"],
  ])("reads %j", (reply, marked) => {
    expect(markedProse(reply, labels)).toBe(marked);
  });

  it("keeps a planned subheading that is called Sources", () => {
    expect(markedProse("### Sources\n\nOne. [F1]", labels, ["Sources"])).toContain("One.");
  });
});

it("lets no reply cite a fact or link to an address that it was not given", () => {
  const piece = fc.constantFrom(
    ...[
      "[F1]",
      "[F7]",
      "[@id9]",
      "[@",
      "id9",
      "]",
      "[",
      "(",
      ")",
      "](L1)",
      "](L2)",
      "](https://evil.example)",
      "<https://evil.example>",
    ],
    ...["![", "`", "```", "\n", "\n\n", "- ", "1. ", "> ", "## ", "|", "Word", ". ", " ", "\\", "[1]"],
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 25 }), (pieces) => {
      for (const { sentence, block } of claimsOf(readProse(markedProse(pieces.join(""), labels), labels))) {
        expect(sentence.factIds.filter((id) => !/^id[123]$/.test(id))).toEqual([]);
        expect(JSON.stringify(sentence.spans)).not.toMatch(/evil|image/);
        expect(block.quotation).toBeUndefined();
      }
    }),
    { numRuns: 1000 },
  );
});
