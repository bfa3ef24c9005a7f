import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { passagesOfDocument } from "#db/library/passages";
import { addPolicy } from "#e2e/harness/article-to-review";
import { withoutModels } from "#e2e/harness/shelf";
import { checkClaims } from "#lib/checking/check-claims";
import { claimsOf, type Section, withUniqueIds } from "#lib/domain/article/body";
import { parseProse } from "#lib/domain/prose/parse-prose";
import { procedureOf } from "#lib/domain/run/research";
import { deduplicate } from "./deduplicate";
import { holdBack } from "./hold-back";
import { fitLength, lengthOf } from "./length";
import { makeFacts } from "./make-facts";
import { completeProcedures } from "./procedures";
import { quoteBlocks } from "./quote-blocks";
import { quoteInstead } from "./quote-instead";
import { dropEmptySections } from "./tidy";

withoutModels();

const POLICY = `# Policy

Data is kept for 30 days. Backups are kept for 90 days. Read the [guide](https://example.com/guide) first.

## Cancel

1. Sign in.
2. Open Settings.
3. Open Billing.
4. Choose Cancel.

## Pause

1. Sign in.
2. Open Settings.
3. Open Billing.
4. Choose Pause.
`;

/** A fact for each sentence: f1 to f3 are prose, f4 to f7 and f8 to f11 the two procedures. */
async function evidence() {
  const passages = await passagesOfDocument(await addPolicy(POLICY));
  return passages
    .flatMap((passage) => passage.units.map(({ start, end }) => ({ passage, start, end })))
    .map(({ passage, start, end }, index) => {
      const quote = passage.text.slice(start, end);
      return {
        passage,
        fact: { id: `f${index + 1}`, questionId: "q", passageId: passage.id, statement: quote, quote, start, end },
      };
    });
}

const textsOf = (sections: Section[]) => claimsOf(sections).map(({ sentence }) => sentence.text);
const body = (markdown: string) =>
  withUniqueIds(parseProse(`## Heading\n\n${markdown}`).filter(({ level }) => level > 1));

describe("holding back", () => {
  it("never moves a sentence to the fact that would have borne it out", async () => {
    const { sections, heldBack } = holdBack(
      body("Data is kept for 90 days.[@f1] Backups last 90 days.[@f2] All is well."),
      await evidence(),
    );
    expect(
      claimsOf(sections).map(({ sentence, block }) => [sentence.text, ...sentence.factIds, block.quotation]),
    ).toEqual([
      ["Data is kept for 30 days.", "f1", true],
      ["Backups last 90 days.", "f2", undefined],
    ]);
    expect(heldBack).toMatchObject([
      { factIds: ["f1"], heading: "Heading", reason: expect.stringMatching(/90.*30/) },
      { text: "All is well.", factIds: [] },
    ]);
  });

  it("keeps the source's own link, and only the words of any other", async () => {
    const drafted = body("Read the [guide](https://example.com/guide) and the [notes](https://example.org/).[@f3]");
    const [claim] = claimsOf(holdBack(drafted, await evidence()).sections);
    expect(claim?.sentence.spans.map(({ href }) => href)).toEqual(["https://example.com/guide"]);
  });

  it("quotes what stood under a label with a figure of its own, instead of leaving it unlabelled", async () => {
    const { sections } = holdBack(body("**After 45 days:** Data is deleted.[@f1]"), await evidence());
    expect(sections[0]?.blocks).toMatchObject([
      { label: "Policy", sentences: [{ text: "Data is kept for 30 days." }] },
    ]);
  });

  it("drops a lead-in and a heading with nothing left under them", async () => {
    const drafted = body("Data is kept.[@f1]\n\n### More\n\nDo this:\n\n- Wait.");
    const sections = dropEmptySections(holdBack(drafted, await evidence()).sections);
    expect(sections).toMatchObject([{ heading: "Heading", blocks: [{ sentences: [{ text: "Data is kept." }] }] }]);
  });

  it("takes a list along with its uncited lead-in, and quotes the list's facts", async () => {
    const drafted = body("These go after 7 days:\n\n- Your data.[@f1]\n- Your backups.[@f2]");
    const { sections, heldBack } = holdBack(drafted, await evidence());
    expect(textsOf(sections)).toEqual(["Data is kept for 30 days.", "Backups are kept for 90 days."]);
    expect(heldBack.map(({ text }) => text)).toEqual(["These go after 7 days:", "Your data.", "Your backups."]);
  });

  it("mends a step in its place", async () => {
    const { sections } = holdBack(
      body("1. Log in.[@f4]\n2. Open Settings 45 times.[@f5]\n3. Go to Billing.[@f6]"),
      await evidence(),
    );
    expect(textsOf(sections)).toEqual(["Log in.", "Open Settings.", "Go to Billing."]);
    expect(sections[0]?.blocks.map(({ kind }) => kind)).toEqual(["step", "step", "step"]);
  });

  it("puts marked quotations, with their source, in place of an emptied section", async () => {
    expect(quoteInstead((await evidence()).slice(0, 2), 100)).toMatchObject([{ quotation: true, label: "Policy" }]);
  });
});

describe("a fact", () => {
  const run = { check: (pairs: { claim: string; evidence: string }[]) => checkClaims(pairs, { rulesOnly: true }) };

  it("takes its quote as its statement when the statement says something else", async () => {
    const [first, second] = await evidence();
    if (!first || !second) throw new Error("No facts");
    const drafts = [
      { ...first.fact, statement: "Data is kept for 90 days." },
      { ...second.fact, statement: "Backups stay for ninety days." },
    ];
    const facts = await makeFacts(run, "q", drafts, [first.passage]);
    expect(facts.map(({ statement }) => statement)).toEqual([
      "Data is kept for 30 days.",
      "Backups stay for ninety days.",
    ]);
  });

  it("that quotes one step brings its whole procedure", async () => {
    const step = (await evidence())[4] ?? expect.fail("No step");
    const facts = await makeFacts(run, "q", [step.fact], [step.passage]);
    expect(facts.map(({ quote }) => quote)).toEqual(["Sign in.", "Open Settings.", "Open Billing.", "Choose Cancel."]);
  });
});

describe("a procedure", () => {
  it("that was drafted in part is quoted whole, with a warning", async () => {
    const warnings: string[] = [];
    const drafted = body("Data is kept.[@f1]\n\n1. Log in.[@f4]\n2. Cancel.[@f7]");
    const sections = completeProcedures(drafted, await evidence(), (warning) => warnings.push(warning));
    expect(textsOf(sections)).toEqual([
      "Data is kept.",
      "Sign in.",
      "Open Settings.",
      "Open Billing.",
      "Choose Cancel.",
    ]);
    expect(warnings).toHaveLength(1);
  });

  it("stays whole beside another that shares its first three steps, whatever the writer calls repeats", async () => {
    const all = await evidence();
    const sections = withUniqueIds([{ heading: "Steps", level: 2, blocks: quoteBlocks(all.slice(3)) }]);
    const everything = claimsOf(sections).map(({ sentence }) => sentence.id);
    expect(textsOf(deduplicate(sections, [everything], all))).toEqual(textsOf(sections));
  });

  it("is kept whole or not at all at any length, and what is cut is listed", async () => {
    const all = await evidence();
    const part = (heading: string, from: number, to: number) => ({
      heading,
      level: 2,
      blocks: quoteBlocks(all.slice(from, to)),
    });
    const article = [part("Data", 0, 3), part("Cancel", 3, 7), part("Pause", 7, 11)];
    fc.assert(
      fc.property(fc.integer({ min: 1, max: 40 }), (words) => {
        const { sections, heldBack } = fitLength(article, { words, keepsSections: false }, all);
        // Only a last structure is kept beyond the length.
        if (sections.length > 1) expect(lengthOf(sections)).toBeLessThanOrEqual(words * 1.2);
        expect(claimsOf(sections).length + heldBack.length).toBe(all.length);
        const cited = all.filter(({ fact }) =>
          claimsOf(sections).some(({ sentence }) => sentence.factIds.includes(fact.id)),
        );
        for (const [procedure, steps] of Map.groupBy(cited, procedureOf)) if (procedure) expect(steps).toHaveLength(4);
      }),
    );
  });
});

describe("deduplication", () => {
  async function deduplicated(markdown: string) {
    const sections = body(markdown);
    const everything = claimsOf(sections).map(({ sentence }) => sentence.id);
    return claimsOf(deduplicate(sections, [everything], await evidence())).map(({ sentence }) => sentence);
  }

  it("removes a true repeat and keeps its citation", async () => {
    expect(await deduplicated("Data is kept for 30 days.[@f1] Your data is kept for thirty days.[@f2]")).toMatchObject([
      { text: "Data is kept for 30 days.", factIds: ["f1", "f2"] },
    ]);
  });

  it.each([
    "Data is kept for 30 days.[@f1] Data is kept for 90 days.[@f2]",
    "Data is kept.[@f1] Data is not kept.[@f2]",
    "Data is kept.[@f1] Invoices are sent by email.[@f2]",
    "**Free plan:** Data is kept for 30 days.[@f1]\n\n**Paid plan:** Your data is kept for 30 days.[@f2]",
  ])("keeps both of %s", async (markdown) => {
    expect(await deduplicated(markdown)).toHaveLength(2);
  });
});
