import { expect, it } from "vitest";
import type { Document, Passage } from "#lib/domain/library/document";
import { parseProse } from "#lib/domain/prose/parse-prose";
import { citedSources } from "./cited-sources";

/** A fact on each page, cited last to first. */
function sourcesOf(pages: (Partial<Document> & { page?: number })[]): ReturnType<typeof citedSources> {
  const common = { collectionId: "c", source: "library" as const, origin: "index.md", version: 1, title: "Overview" };
  const passages = pages.map(({ page = null, ...fields }, index): Passage => {
    const document = { ...common, id: `d${index}`, language: null, url: null, addedAt: index, ...fields };
    return {
      id: `p${index}`,
      ordinal: 0,
      document,
      headings: ["Overview", "Fees"],
      page,
      text: "So.",
      spans: [],
      units: [],
    };
  });
  const facts = passages.map(({ id }) => ({
    id,
    questionId: "q",
    passageId: id,
    statement: "So.",
    quote: "So.",
    start: 0,
    end: 3,
  }));
  const turn = { id: "q", personaId: "p0", turn: 1, text: "Why?", queries: [], keywords: [], passageIds: [], facts };
  const sections = parseProse(
    facts
      .toReversed()
      .map(({ id }) => `So.[@${id}]`)
      .join(" "),
  );
  return citedSources({ sections, research: { personas: [], turns: [turn], passages } });
}

it("tells two pages of one title apart by their origins, and gives each its own number", () => {
  expect(sourcesOf([{ origin: "refund/index.md" }, { origin: "cancellation/index.md" }])).toMatchObject([
    { origin: "cancellation/index.md", twin: false, places: [{ numbers: [1] }] },
    { origin: "refund/index.md", twin: false, places: [{ numbers: [2] }] },
  ]);
});

it("marks documents that share their origin as well", () => {
  expect(sourcesOf([{}, { collectionId: "other" }]).map(({ twin }) => twin)).toEqual([true, true]);
});

it("names the page, and makes no link of an id", () => {
  expect(sourcesOf([{ page: 31, origin: "doc-1", url: "doc-1" }])).toMatchObject([
    { document: { url: null }, places: [{ where: "Fees, page 31" }] },
  ]);
});
