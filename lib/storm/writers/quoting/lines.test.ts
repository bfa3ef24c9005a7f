import { expect, it } from "vitest";
import { ensureCollection } from "#db/library/collections";
import { withoutModels } from "#e2e/harness/shelf";
import { addFile } from "#lib/library/add-file";
import { searchLibrary } from "#lib/search/search";
import { linesOf, piecesOf } from "./lines";
import { facetsOf } from "./reading";

withoutModels();

/** What must be quoted with the line that starts with these words; undefined if it cannot be quoted. */
async function pieceOf(markdown: string, words: string, { lastPassageOnly = false } = {}) {
  const { id } = await ensureCollection("default");
  await addFile({ collectionId: id, origin: "a.md", bytes: Buffer.from(`# Rules\n\n${markdown}`) });
  const hits = await searchLibrary({ collectionIds: [id], query: "rules", topK: 50, mode: "lexical" });
  const passages = hits.map(({ passage }) => passage).sort((a, b) => a.ordinal - b.ordinal);
  const lines = linesOf(lastPassageOnly ? passages.slice(-1) : passages);
  const piece = piecesOf(lines).get(lines.find(({ text }) => text.startsWith(words)) ?? expect.fail(words));
  return piece && lines.filter((line) => piece.includes(line)).map(({ text }) => text);
}

const item = (n: number) => `- Charge ${n} covers the work that our staff did for the account in that month.\n`;
const LONG_LIST = `We never refund these charges:\n\n${Array.from({ length: 30 }, (_, n) => item(n)).join("")}`;

it("ties a nested item to its parent, its lead-in and the rest of a short list", async () => {
  const piece = await pieceOf("Plans differ.\n\nWe keep:\n\n- On Pro\n  - Files\n- Logs", "Files");
  expect(piece).toEqual(["We keep:", "On Pro", "Files", "Logs"]);
});

it("ties an item of a long list to its lead-in in an earlier passage", async () => {
  expect(await pieceOf(LONG_LIST, "Charge 29")).toEqual([
    "We never refund these charges:",
    expect.stringContaining("Charge 0"),
    expect.stringContaining("Charge 29"),
  ]);
});

it("does not quote an item whose lead-in was not read", async () => {
  expect(await pieceOf(LONG_LIST, "Charge 29", { lastPassageOnly: true })).toBeUndefined();
});

it("keeps a rule with its exception, and an example with its outcome", async () => {
  const text = "Seats are billed. However, guests are free. For example, add a seat in May. You pay in June.";
  expect(await pieceOf(text, "Seats")).toEqual(["Seats are billed.", "However, guests are free."]);
  expect(await pieceOf(text, "For example")).toContain("You pay in June.");
});

it("keeps a section that is one worked example whole", async () => {
  expect(await pieceOf("## Example\n\nAnn adds a seat.\n\nHer bill rises by $4.", "Ann")).toHaveLength(2);
});

it.each([
  ["Prices, taxes and billing", "en", ["Prices", "taxes", "billing"]],
  ["Urlaub oder Austritt", "de", ["Urlaub", "Austritt"]],
  ["容量の制限とバックアップ", "ja", ["容量の制限", "バックアップ"]],
  ["Standard orders", "en", []],
])("finds the parts of the topic %s", (topic, language, facets) => {
  expect(facetsOf(topic, language)).toEqual(facets);
});

const BELOW = "Tax is added in one of the following regions.";
const ABOVE = "Tax is added when none of the above holds.";

it.each([
  [`${BELOW} Prices are net.\n\n- Ohio\n- Utah`, expect.arrayContaining([BELOW, "Ohio", "Utah"])],
  [`${BELOW}\n\n## Regions\n\n- Ohio\n- Utah`, undefined],
  [`Schools are exempt.\n\n${ABOVE}`, ["Schools are exempt.", ABOVE]],
  [ABOVE, undefined],
  ["Tax is billed the following month.", ["Tax is billed the following month."]],
])("quotes a sentence only with what it points at: %j", async (page, piece) => {
  expect(await pieceOf(page, "Tax is")).toEqual(piece);
});
