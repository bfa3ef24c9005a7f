import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { claimsOf } from "#lib/domain/article/body";
import { parseProse } from "../prose/parse-prose";
import { changedLines } from "./changes";
import { citationAt, type Insertion, paragraphAfter, paragraphInSection } from "./insert";
import { mergeDrafts, mergedDraft } from "./merge";

const draft = (markdown: string, title = "Title") => ({ title, markdown: `${markdown}\n`, heldBack: [] });
const applied = (markdown: string, { at, text }: Insertion) => markdown.slice(0, at) + text + markdown.slice(at);
const claims = (markdown: string) => claimsOf(parseProse(markdown)).map(({ sentence }) => sentence);

const TEXT = `One is [a link](https://a.test/) here.[@a] Two has \`some code\` and **bold words**.

## Plans

| Plan | Kept |
| --- | --- |
| Starter | 7 days[@b] |

1. Run this.[@c]

   \`\`\`
   lark status
   \`\`\`

## 解約

解約できます。[@d]保持します。
`;

describe("inserting", () => {
  it("cites exactly one sentence and changes no words, wherever the cursor is", () => {
    const before = claims(TEXT);
    const faults = [...TEXT].flatMap((_, cursor) => {
      const insertion = citationAt(TEXT, cursor, "new");
      if (!insertion) return [];
      const after = claims(applied(TEXT, insertion));
      const others = after.map(({ text, factIds }) => [text, factIds.filter((id) => id !== "new")]);
      const sound =
        JSON.stringify(others) === JSON.stringify(before.map(({ text, factIds }) => [text, factIds])) &&
        after.filter(({ factIds }) => factIds.includes("new")).length === 1;
      return sound ? [] : [`${TEXT.slice(cursor - 8, cursor)}‸${TEXT.slice(cursor, cursor + 8)}`];
    });
    expect(faults).toEqual([]);
  });

  it("cites the sentence at the cursor, and never a heading", () => {
    const cited = (words: string) => {
      const insertion = citationAt(TEXT, TEXT.indexOf(words) + 2, "new");
      return insertion && claims(applied(TEXT, insertion)).find(({ factIds }) => factIds.includes("new"))?.text;
    };
    expect(["some code", "Starter", "lark", "保持", "Plans"].map(cited)).toEqual([
      "Two has some code and bold words.",
      "Starter | 7 days",
      "lark status",
      "保持します。",
      null,
    ]);
  });

  it("adds a paragraph without cutting into a table or a list", () => {
    for (let cursor = 0; cursor <= TEXT.length; cursor++) {
      const after = claims(applied(TEXT, paragraphAfter(TEXT, cursor, "New.[@new]")));
      expect(after.filter(({ text }) => text !== "New.")).toEqual(claims(TEXT));
    }
  });

  it.each([
    [null, null],
    ["Plans", "Plans"],
    ["Renamed since", "解約"],
  ])("puts a sentence drafted for %s under %s", (heading, under) => {
    const placed = claimsOf(parseProse(applied(TEXT, paragraphInSection(TEXT, heading, "New."))));
    expect(placed.find(({ sentence }) => sentence.text === "New.")?.section.heading).toBe(under);
  });
});

describe("merging", () => {
  it("keeps changes to different paragraphs, and the other person's title", () => {
    const merge = mergeDrafts(draft("A.\n\nB."), draft("A mine.\n\nB."), draft("A.\n\nB theirs.", "Renamed"));
    expect(merge.clashes).toEqual([]);
    expect(mergedDraft(merge)).toEqual(draft("A mine.\n\nB theirs.", "Renamed"));
  });

  it("offers both versions of a paragraph that both changed", () => {
    const merge = mergeDrafts(draft("A.[@a]"), draft("Mine.[@a]", "One"), draft("Theirs.[@b]", "Other"));
    expect(merge).toMatchObject({ title: "One", theirTitle: "Other" });
    expect(mergedDraft(merge).markdown).toBe("Mine.[@a]\n\nTheirs.[@b]\n");
    expect(mergedDraft(merge, ["theirs"]).markdown).toBe("Theirs.[@b]\n");
  });

  it.each([
    ["A.[@a] B.[@b]", "Mine.[@a] B.[@b]", "A.[@a] Theirs.[@b][@c]", "Mine.[@a] Theirs.[@b][@c]"],
    ["- A.[@a] B.[@b]", "- Mine.[@a] B.[@b]", "- A.[@a] B.[@b] New.", "- Mine.[@a] B.[@b] New."],
    ["一。[@a]二。[@b]", "三。[@a]二。[@b]", "一。[@a]四。[@b]", "三。[@a]四。[@b]"],
  ])("keeps changes to different sentences of %s", (base, mine, theirs, merged) => {
    const merge = mergeDrafts(draft(base), draft(mine), draft(theirs));
    expect(merge.clashes).toEqual([]);
    expect(mergedDraft(merge)).toEqual(draft(merged));
  });

  it.each([
    ["A.[@a] B.[@b]", "Mine.[@a] B.[@b]", "A.[@c] B.[@b]"],
    ["A.[@a] B.[@b]", "Mine.[@a] B.[@b]", "A.[@a][@c] B.[@b]"],
    ["A.[@a] B.[@b]", "A.[@a] Mine.[@b]", "A.[@a]"],
    ["A[@a] and B.", "Mine[@a] and B.", "A[@a] and theirs."],
    ["| A.[@a] | B |", "| Mine.[@a] | B |", "| A.[@a] | Theirs |"],
  ])("asks about two changes to one claim: %s, %s, %s", (base, mine, theirs) => {
    expect(mergeDrafts(draft(base), draft(mine), draft(theirs)).clashes).toEqual([{ mine: [mine], theirs: [theirs] }]);
  });

  it("loses no paragraph that either person wrote", () => {
    const edits = fc.array(fc.constantFrom("keep", "keep", "drop", "change", "add"), { minLength: 6, maxLength: 6 });
    const edited = (plan: string[], who: string) =>
      plan.flatMap((edit, index) => [
        ...(edit === "keep" || edit === "add" ? [`Base ${index}.`] : []),
        ...(edit === "change" || edit === "add" ? [`${who} ${index}.`] : []),
      ]);
    fc.assert(
      fc.property(edits, edits, (one, other) => {
        const [base, mine, theirs] = [edited(Array(6).fill("keep"), ""), edited(one, "Mine"), edited(other, "Theirs")];
        const text = (paragraphs: string[]) => draft(paragraphs.join("\n\n"));
        const { markdown } = mergedDraft(mergeDrafts(text(base), text(mine), text(theirs)));
        const wanted = [...mine, ...theirs].filter(
          (line) => !base.includes(line) || (mine.includes(line) && theirs.includes(line)),
        );
        expect(markdown.split("\n")).toEqual(expect.arrayContaining(wanted));
      }),
    );
  });
});

describe("comparing", () => {
  const shown = (before: string, after: string) =>
    changedLines(before, after).map(({ heading, pieces }) => [
      heading,
      pieces.map(({ change, text }) => ({ same: text, added: `{+${text}}`, removed: `{-${text}}` })[change]).join(""),
    ]);

  it("shows changed words and citations under their heading", () => {
    expect(shown(TEXT, TEXT.replace("7 days[@b]", "9 days[@x]").replace("保持", "削除"))).toEqual([
      ["Plans", "| Starter | {-7}{+9} days{-[@b]}{+[@x]} |"],
      ["解約", "解約できます。[@d]{-保持}{+削除}します。"],
    ]);
  });

  it("accounts for every character of both texts", () => {
    const text = fc.array(fc.constantFrom("one ", "two", "[@a]", "解", "\n", "😀", ". ")).map((all) => all.join(""));
    fc.assert(
      fc.property(text, text, (a, b) => {
        const [before, after] = [a.replaceAll("\n", "<\n"), b.replaceAll("\n", ">\n")].map((one, at) => `${one}${at}`);
        const pieces = changedLines(`${before}`, `${after}`).flatMap((line) => line.pieces);
        const without = (left: string) => pieces.flatMap(({ change, text }) => (change === left ? [] : text)).join("");
        expect([without("added"), without("removed")]).toEqual([before, after].map((one) => one?.replaceAll("\n", "")));
      }),
    );
  });
});

it("shows a replaced phrase whole, not word by word", () => {
  const line = (ending: string) => `After you change it, your old name ${ending}.`;
  const [changed] = changedLines(line("becomes free to claim"), line("is reserved for 90 days"));
  expect(changed?.pieces.filter(({ change }) => change !== "same")).toEqual([
    { change: "removed", text: "becomes free to claim" },
    { change: "added", text: "is reserved for 90 days" },
  ]);
});
