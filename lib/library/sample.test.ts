import { expect, test } from "vitest";
import { holdingsOf } from "#db/library/document-versions";
import { collectionSummaries } from "#db/library/library-overview";
import { passagesOfDocument } from "#db/library/passages";
import type { Passage } from "#lib/domain/library/document";
import type { Turn } from "#lib/domain/run/research";
import { suggestQuestions } from "#lib/domain/run/suggest-questions";
import { addSample, SAMPLE_COLLECTION } from "./sample";

async function samplePassages(): Promise<Passage[]> {
  const documents = await holdingsOf(await addSample());
  return (await Promise.all(documents.map(({ id }) => passagesOfDocument(id)))).flat();
}

test("two clicks at once add the handbook once", async () => {
  const [id, again] = await Promise.all([addSample(), addSample()]);
  expect(again).toBe(id);
  expect(await collectionSummaries()).toMatchObject([{ id, name: SAMPLE_COLLECTION, documents: 17 }]);
}, 60_000);

test("passages that were found and never used become questions, the most often found first", async () => {
  const passages = await samplePassages();
  const under = (heading: string) => passages.filter(({ headings }) => headings.at(-1) === heading).slice(0, 1);
  const found = ["Chargebacks", "Billing mistakes", "Monthly plans"].flatMap(under);
  const [chargebacks = "", mistakes = "", monthly = ""] = found.map(({ id }) => id);
  const fact = { id: "f", questionId: "q", passageId: monthly, statement: "", quote: "", start: 0, end: 0 };
  const turn: Turn = {
    id: "q",
    personaId: "p0",
    turn: 1,
    text: "",
    queries: [],
    keywords: [],
    passageIds: [],
    facts: [],
  };
  const turns = [
    { ...turn, passageIds: [chargebacks, mistakes, monthly], facts: [fact] },
    { ...turn, passageIds: [mistakes] },
  ];
  const [first = "", ...others] = suggestQuestions({ personas: [], turns, passages: found });
  expect(first).toContain("Billing mistakes");
  expect(others).toEqual([expect.stringContaining("Chargebacks")]);
  expect(suggestQuestions({ personas: [], turns: [...turns, { ...turn, text: first }], passages: found })).toEqual(
    others,
  );
}, 60_000);
