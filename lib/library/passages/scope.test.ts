import { expect, test } from "vitest";
import { db } from "#db/client";
import { storeDocuments } from "#db/library/document-versions";
import { loadPassages, loadSection, passagesOfDocument } from "#db/library/passages";
import { passages as passageRows } from "#db/schema/library";
import { contentOf } from "#e2e/fakes/reading";
import { evidenceAt, scopeOf, scopePartsOf } from "#lib/domain/run/research";
import { textBlock } from "../block";
import { cutPassages } from "./cut-passages";

const filler = (sentences) => "The service keeps every copy in two separate regions today. ".repeat(sentences).trim();
let stored = 0;

async function store(source, change = (content) => content) {
  const content = change(await contentOf(`terms-${stored++}.md`, `# Terms\n\n${source}`));
  const arrival = { collectionId: null, source: "web" as const, folder: null, file: null, replace: true };
  const [{ documentId }] = await storeDocuments([content], arrival);
  return passagesOfDocument(documentId);
}

function quoting(passages, words) {
  const passage = passages.find(({ text }) => text.includes(words));
  const start = passage.text.indexOf(words);
  return evidenceAt(passage, { start, end: start + words.length });
}

const scopes = async (source, ...quotes) => {
  const passages = await store(source);
  return quotes.map((words) => scopeOf(quoting(passages, words)).slice(1));
};

test.each([
  ["*Customers in Norway:*", "Customers in Norway"],
  ["**Customers in Norway**:", "Customers in Norway"],
  ["**Customers in Norway**", "Customers in Norway"],
  ["Kunden in Norwegen:", "Kunden in Norwegen"],
  ["**挪威的客户：**", "挪威的客户"],
])("the line %s governs what follows, and no passage ends on it", async (line, label) => {
  for (const before of [17, 19, 20, 25]) {
    const passages = await store(`${filler(before)}\n\n${line}\n\nYou may withdraw within 14 days. ${filler(14)}`);
    const evidence = quoting(passages, "You may withdraw");
    expect(scopeOf(evidence)).toEqual(["Terms", label]);
    expect(evidence.passage.text).toContain(label);
  }
});

test("a lone label ends where the text leaves its subject", async () => {
  const source = `Fees are due monthly.\n\n*Customers in Norway:*\n\nYou may withdraw within 14 days.\n\nTo withdraw, write to us.\n\nFees can change each year.`;
  expect(await scopes(source, "To withdraw", "Fees can change")).toEqual([["Customers in Norway"], []]);
});

test("one of a series reaches the next, and a higher label ends a lower one", async () => {
  const series =
    "**Linux**\n\nUnpack it.\n\nThen reboot.\n\n**Windows**\n\nClick it.\n\nWait a minute.\n\n## Next\n\nDone.";
  expect(await scopes(series, "Then reboot", "Wait a", "Done")).toEqual([["Linux"], ["Windows"], ["Next"]]);
  const ranked = "**Refunds.** None.\n\n*In Norway:*\n\nYou get a refund.\n\n**Changes.** A refund is not due. Ever.";
  expect(await scopes(ranked, "You get", "Ever")).toEqual([["In Norway"], ["Changes"]]);
});

test("an opening label governs its paragraph and its list, and in an item only that item", async () => {
  const source = `**Under a court order.** We comply. We tell you.\n\n- Logs are handed over.\n\nWe comply and tell you in a sale.\n\n- **Pro:** Fast. Backed up.\n- Free is slow.`;
  expect(await scopes(source, "We tell you", "Logs", "in a sale", "Backed up", "Free")).toEqual([
    ["Under a court order"],
    ["Under a court order"],
    [],
    ["Pro"],
    [],
  ]);
});

test.each([
  "*Last updated: May 3, 2024*\n\nWe keep logs.",
  "**Pods** are small. We keep logs.",
  "**When you cancel a plan, the change takes effect on the first day of your next billing month.** We keep logs.",
])("stressed words are no label: %j", async (source) => {
  expect(await scopes(source, "We keep logs")).toEqual([[]]);
});

test("a nested item has every parent and the lead-in of the outer list", async () => {
  const passages = await store(
    "Some fees stay. These include:\n\n- On Pro. It is yearly.\n  - Add-ons:\n    - Addresses",
  );
  expect(scopePartsOf(quoting(passages, "Addresses"))).toEqual({
    title: "Terms",
    headings: [],
    labels: [],
    parents: ["Some fees stay.", "These include:", "On Pro. It is yearly.", "Add-ons:"],
    leadIn: null,
  });
});

test("a paragraph that ends in a colon leads into the next one only", async () => {
  const condition = "If you bought the plan through a reseller, this applies instead:";
  expect(await scopes(`${condition}\n\nAsk them.\n\nPrices vary.`, "Ask them", "Prices")).toEqual([[condition], []]);
});

test("a tab's title is a label that ends with the tab", () => {
  const tab = [textBlock("prose", "macOS:"), { ...textBlock("prose", "Use brew."), scope: ["macOS"] }];
  const [passage] = cutPassages([...tab, textBlock("prose", "Everyone has brew.")]).passages;
  expect(passage.units.map(({ labels }) => labels)).toEqual([[], ["macOS"], []]);
});

test("passages as release 0.1.0 cut them gain their labels on loading, and stay as stored", async () => {
  const passage = (text, block, headings, spans = []) => {
    const units = [{ kind: "prose", start: 0, end: text.length, block, depth: 0, leadIn: null, procedure: null }];
    return { text, spans, headings, page: null, units };
  };
  const old = [
    passage("Hello.", 0, []),
    passage("Customers in Norway:", 2, ["Fees"], [{ kind: "emphasis", start: 0, end: 20 }]),
    passage("You may withdraw.", 3, ["Fees"]),
    passage("Others may withdraw.", 5, ["Other"]),
  ];
  const ids = (await store("", (content) => ({ ...content, passages: old }))).map(({ id }) => id);
  const loaded = await loadPassages(ids.slice(2));
  expect(scopeOf(quoting(loaded, "You may"))).toEqual(["Terms", "Fees", "Customers in Norway"]);
  expect(scopeOf(quoting(loaded, "Others"))).toEqual(["Terms", "Other"]);
  expect((await loadSection(loaded[0])).map(({ id }) => id)).toEqual(ids.slice(1, 3));
  const rows = db().select().from(passageRows).all();
  expect(rows.find(({ id }) => id === ids[2]).units).toEqual(old[2].units);
});

const row = `Notes: ${"many words ".repeat(9000)}end`;
test.each([
  ["code", [textBlock("code", "let total = add(1, 2);\n".repeat(5000))]],
  ["minified code", [textBlock("code", "a=1;".repeat(30_000))]],
  ["a sentence without spaces", [textBlock("prose", "x😀".repeat(30_000))]],
  ["a row", [{ ...textBlock("row", row), cells: [{ column: "Notes", start: 7, end: row.length }] }]],
  ["a procedure", [1, 2, 3].map((number) => ({ ...textBlock("step", "y".repeat(30_000)), number }))],
  ["labels", Array.from({ length: 600 }, () => textBlock("prose", "Customers in Norway:"))],
  ["a lead-in", [textBlock("prose", `${"z ".repeat(30_000)}:`), textBlock("item", "One")]],
])("giant %s is cut to size, and nothing is lost", (_name, blocks) => {
  const { passages } = cutPassages(blocks);
  const texts = passages.flatMap(({ text, units }) => units.map(({ start, end }) => text.slice(start, end)));
  const letters = (parts) => parts.join("").replace(/\s/g, "");
  expect(letters(texts) === letters(blocks.map(({ text }) => text))).toBe(true);
  for (const { text, units } of passages) {
    expect(text.length).toBeLessThan(6500);
    expect(text.isWellFormed()).toBe(true);
    for (const { leadIn, cells = [] } of units) {
      expect(leadIn?.length ?? 0).toBeLessThanOrEqual(1500);
      for (const { start, end } of cells) expect(start >= 0 && end <= text.length).toBe(true);
    }
  }
});
