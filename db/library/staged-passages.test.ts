import { expect, test } from "vitest";
import { db } from "#db/client";
import { matchTerms } from "#db/search/search-lookup";
import { textBlock } from "#lib/library/block";
import { documentContent } from "#lib/library/document-content";
import { readDocuments } from "#lib/library/read-file";
import { ensureCollection } from "./collections";
import { holdingsOf, storeDocuments } from "./document-versions";
import { passagesOfDocument } from "./passages";
import { stagePassages } from "./staged-passages";

const longDocument = (word: string) =>
  documentContent(
    {
      blocks: Array.from({ length: 450 }, (_, at) => [
        textBlock("heading", `Part ${at}`, 2),
        textBlock("prose", `${word} ${at}.`),
      ]).flat(),
    },
    "long.md",
  );
const count = (table: string) => db().$client.prepare(`select count(*) from ${table}`).pluck().get();

test("a long document is stored in turns, and appears whole", async () => {
  const { id: collectionId } = await ensureCollection("default");
  const arrival = { collectionId, source: "library", folder: null, file: null, replace: true } as const;
  await storeDocuments([longDocument("Tide")], arrival);
  const seen: number[][] = [];
  const found = async (term: string) => (await matchTerms(collectionId, [term], 1000)).length;
  const watch = setInterval(async () => seen.push(await Promise.all([found("tide"), found("wave")])), 1);
  const next = longDocument("Wave");
  const results = await Promise.all([storeDocuments([next], arrival), storeDocuments([next], arrival)]);
  clearInterval(watch);

  expect(seen.length).toBeGreaterThan(3);
  expect(seen.filter(([tides, waves]) => ![tides, waves].includes(450) || ![tides, waves].includes(0))).toEqual([]);
  expect(
    results
      .flat()
      .map(({ status }) => status)
      .sort(),
  ).toEqual(["changed", "unchanged"]);
  const [current] = await holdingsOf(collectionId);
  expect((await passagesOfDocument(current?.id ?? "")).map(({ text }) => text)).toEqual(
    next.passages.map(({ text }) => text),
  );
  expect([await found("wave"), count("documents"), count("passages")]).toEqual([450, 2, 900]);
});

test("what a killed process had staged is cleared away", async () => {
  await stagePassages(longDocument("Tide"));
  db().$client.exec("update documents set added_at = 0");
  await stagePassages(longDocument("Wave"));
  expect([count("documents"), count("passages")]).toEqual([1, 450]);
});

test("a long document comes from its reader in order", async () => {
  const texts = Array.from({ length: 250 }, (_, at) => `Tide ${at}.`);
  const bytes = Buffer.from(texts.map((text, at) => `## Part ${at}\n\n${text}\n`).join("\n"));
  const [document] = await readDocuments({ name: "long.md", bytes });
  expect(document?.passages.map(({ text }) => text)).toEqual(texts);
});
