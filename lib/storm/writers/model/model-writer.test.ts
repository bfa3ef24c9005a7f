import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import { ensureCollection } from "#db/library/collections";
import { passagesOfDocument } from "#db/library/passages";
import { usageOf } from "#db/runs/calls";
import { createLeasedRun } from "#db/runs/runs";
import { type FakeOpenAi, startFakeOpenAi } from "#e2e/fakes/openai";
import { labelledLines } from "#e2e/fakes/play";
import { claimsOf } from "#lib/domain/article/body";
import type { Passage } from "#lib/domain/library/document";
import { parseProse } from "#lib/domain/prose/parse-prose";
import { type BriefInput, briefSchema } from "#lib/domain/run/brief";
import { BASIC_FACT_WRITER, type Evidence, type Turn } from "#lib/domain/run/research";
import { modelWriterFor } from "#lib/engine/model-writer";
import { addFile } from "#lib/library/add-file";
import * as discover from "#lib/models/chat/discover";

const PAGE = `# Refunds

## Annual plans

Annual plans are refunded in full within 30 days. This needs traffic under 100 GB. Ask on the [billing page](https://example.com/billing) with \`refund --all\`.

## Closing an account

To close the account:

1. Export your data.
2. Open the account page.
3. Choose Close.
`;

let fake: FakeOpenAi;
beforeEach(async () => {
  fake = await startFakeOpenAi();
  for (const [name, value] of Object.entries(fake.env)) vi.stubEnv(name, value);
});
afterEach(async () => {
  vi.unstubAllEnvs();
  await fake.close();
});

/** Every sentence as a fact, with the ids f1, f2… */
function evidenceIn(passages: Passage[]): Evidence[] {
  const units = passages.flatMap((passage) => passage.units.map((unit) => ({ passage, unit })));
  return units.map(({ passage, unit: { start, end } }, index) => {
    const quote = passage.text.slice(start, end);
    return {
      passage,
      fact: { id: `f${index + 1}`, questionId: "q", passageId: passage.id, statement: quote, quote, start, end },
    };
  });
}

async function setUp(fields: Partial<BriefInput> = {}, page = PAGE) {
  const collection = await ensureCollection("default");
  const [added] = await addFile({ collectionId: collection.id, origin: "refunds.md", bytes: Buffer.from(page) });
  const passages = await passagesOfDocument(added?.documentId ?? "");
  const brief = briefSchema.parse({ topic: "Refunds", writer: "model", collectionIds: [collection.id], ...fields });
  const run = await createLeasedRun({ task: { kind: "article" }, brief, author: "Writer" });
  const step = {
    key: "step",
    signal: new AbortController().signal,
    showText: vi.fn(),
    showNote: vi.fn(),
    warn: vi.fn(),
  };
  const evidence = evidenceIn(passages);
  const planned = { heading: "Your refund", scope: "Money back.", subheadings: [] as string[], factIds: [] };
  const section = { section: planned, outline: [planned], evidence, words: 150 };
  return { run, step, passages, evidence, section, writer: await modelWriterFor(run) };
}

const replying = (...replies: (string | object)[]) => {
  fake.options.reply = ({ number }) => {
    const reply = replies[Math.min(number, replies.length) - 1];
    return typeof reply === "string" ? reply : JSON.stringify(reply);
  };
};
const noComplaint = async () => null;
const cited = (sections: Parameters<typeof claimsOf>[0]) =>
  claimsOf(sections).map(({ sentence }) => [sentence.text, ...sentence.factIds]);

describe("an answer", () => {
  it("turns labels into offsets, joins neighbours, and drops a label that does not exist", async () => {
    const { writer, step, passages } = await setUp();
    const statement = "Annual plans with traffic under 100 GB are refunded within 30 days.";
    replying({
      facts: [
        { labels: ["S2", "S99", "[s1]"], statement },
        { labels: ["S98"], statement: "Invented." },
      ],
    });
    const facts = await writer.answer(step, { question: "Refunds?", passages, history: [] });
    expect(facts.map(({ start, end, statement }) => [passages[0]?.text.slice(start, end), statement])).toEqual([
      ["Annual plans are refunded in full within 30 days. This needs traffic under 100 GB.", statement],
    ]);
    expect(JSON.stringify(fake.requests[0]?.body.response_format)).toContain('"enum":["S1","S2",');
  });

  it("has one schema for every call to a hosted model, and still drops a label that does not exist", async () => {
    const { discoverLimits } = discover;
    const hosted = vi.spyOn(discover, "discoverLimits");
    hosted.mockImplementation(async (endpoint) => ({ ...(await discoverLimits(endpoint)), local: false }));
    const rules = Array.from({ length: 45 }, (_, at) => `## Plan ${at}\n\nPlan ${at} is refunded in ${at + 2} days.`);
    const { writer, step, passages } = await setUp({}, `# Refunds\n\n${rules.join("\n\n")}`);
    hosted.mockRestore();
    replying({ facts: ["S1", "S99"].map((label) => ({ labels: [label], statement: "It is refunded." })) });
    for (const given of [passages, passages.slice(5)])
      expect(await writer.answer(step, { question: "Refunds?", passages: given, history: [] })).toHaveLength(1);
    const [first, second] = fake.requests.map(({ body, instructions }) => [body.response_format, instructions]);
    expect(first).toEqual(second);
    expect(JSON.stringify(first)).toMatch(/"strict":true/);
  });

  it("gives way to the sources' words when one statement draws on two places", async () => {
    const { writer, step, passages } = await setUp();
    replying({ facts: [{ labels: ["S1", "S5"], statement: "Export your data to be refunded." }] });
    expect(
      (await writer.answer(step, { question: "Refunds?", passages, history: [] })).map(({ statement }) => statement),
    ).toEqual(["Annual plans are refunded in full within 30 days.", "Export your data."]);
  });

  it("is shown as prose while it arrives", async () => {
    const { writer, step, passages } = await setUp();
    fake.options.chunkDelayMs = 60;
    await writer.answer(step, { question: "Are annual plans refunded? What traffic?", passages, history: [] });
    const shown = step.showText.mock.calls.map(([text]) => text);
    expect(shown.at(-1)).toMatch(/^Annual plans are/);
    expect(shown.join("")).not.toMatch(/[{}"]|S\d/);
  });
});

describe("a re-ask", () => {
  it("is shared by a complaint and an unusable reply", async () => {
    const { writer, step, run } = await setUp();
    replying("{}", { personas: [{ role: "Accountant", focus: "Tax." }] });
    const personas = await writer.personas(step, { exemplars: [], asked: [], complain: async () => "They overlap." });
    expect(personas).toEqual([{ name: "Accountant", focus: "Tax." }]);
    expect(await usageOf([run.id])).toMatchObject({ calls: 1, reAsks: 1, retries: 0 });
  });

  it("passes the complaint on, and keeps the first result if the second is unusable", async () => {
    const { writer, step } = await setUp();
    replying({ personas: [{ role: "Accountant", focus: "Tax." }] }, "Sorry.");
    expect(
      await writer.personas(step, { exemplars: [], asked: [], complain: async () => "They overlap." }),
    ).toHaveLength(1);
    expect(fake.requests[1]?.input).toContain("They overlap.");
  });

  it("is replayed with the first call after a crash", async () => {
    const { writer, step, run } = await setUp();
    replying("Prose.", { subjects: ["Billing", "billing", "https://example.com"] });
    await writer.relatedTopics(step);
    expect(await (await modelWriterFor(run)).relatedTopics(step)).toEqual(["Billing"]);
    expect(fake.requests).toHaveLength(2);
  });
});

describe("a question", () => {
  const turn = (text: string): Turn => ({
    id: "q",
    personaId: "p0",
    turn: 1,
    text,
    queries: [],
    passageIds: [],
    keywords: [],
    facts: [],
  });

  it("may end the interview, but not before it has begun", async () => {
    const { writer, step } = await setUp();
    replying({ question: null, queries: [] });
    expect(
      await writer.ask(step, { persona: BASIC_FACT_WRITER, others: [], asked: [], history: [turn("Why?")] }),
    ).toBeNull();
    await expect(
      writer.ask(step, { persona: BASIC_FACT_WRITER, others: [], asked: [], history: [] }),
    ).rejects.toMatchObject({
      code: "bad-reply",
    });
  });

  it("is asked again if it repeats an earlier one", async () => {
    const { writer, step } = await setUp();
    replying({ question: "why", queries: ["a"] }, { question: "When?", queries: [" "] });
    const asked = await writer.ask(step, {
      persona: BASIC_FACT_WRITER,
      others: [],
      asked: [],
      history: [turn("Why?")],
    });
    expect(asked).toEqual({ text: "When?", queries: ["When?"] });
  });
});

describe("an outline", () => {
  it("gives each fact one home, and a procedure whole", async () => {
    const { writer, step, evidence } = await setUp();
    const planned = (heading: string, facts: string[]) => ({ heading, scope: "", subheadings: [], facts });
    replying({
      sections: [planned("1. Refunds", ["F1", "F77"]), planned("Closing", ["F1", "F4"]), planned("refunds", ["F2"])],
    });
    const outline = await writer.reviseOutline(step, { draft: [], turns: [], evidence, complain: noComplaint });
    expect(outline.map(({ heading, factIds }) => [heading, ...factIds])).toEqual([
      ["Refunds", "f1", "f2"],
      ["Closing", "f4", "f5", "f6", "f7"],
    ]);
  });
});

describe("a section", () => {
  it("gets its facts with their scope, code and links, and no address", async () => {
    const { writer, step, section } = await setUp();
    await writer.section(step, section);
    const input = fake.requests[0]?.input;
    expect(input).toContain("From: Refunds > Annual plans\n[F1] Annual plans are");
    expect(input).toContain("[F3] Ask on the [billing page](L1) with `refund --all`.");
    expect(input).toContain("[F5] (step) Export your data.");
    expect(input).not.toContain("example.com");
  });

  it("keeps the outline's heading and the source's link", async () => {
    const { writer, step, section } = await setUp();
    replying("# Getting money back\n\nUse the [billing page](L1). [F3]\n\n## Closing\n\n> Choose Close. [F7]");
    const sections = await writer.section(step, section);
    expect(sections.map(({ heading, level }) => [heading, level])).toEqual([
      ["Your refund", 2],
      ["Closing", 3],
    ]);
    expect(claimsOf(sections)[0]?.sentence.spans).toMatchObject([
      { kind: "link", href: "https://example.com/billing" },
    ]);
    expect(sections[1]?.blocks[0]?.quotation).toBeUndefined();
  });

  it("is rewritten from its current text, under labels", async () => {
    const { writer, step, section } = await setUp();
    const current = parseProse("## Your refund\n\nYou get it all back.[@f1]").slice(1);
    await writer.section(step, { ...section, rewrite: { current, instruction: "Be formal" } });
    expect(fake.requests[0]?.input).toMatch(/<current>\nYou get it all back\. ?\[F1\]\n<\/current>[\s\S]*Be formal/);
  });

  it("fits a small window by dropping the last facts and no part of a procedure, and says so", async () => {
    fake.options.window = 2048;
    const filler = Array.from(
      { length: 40 },
      (_, index) => `Rule ${index} says that refunds follow the billing calendar of the region.`,
    );
    const { writer, step, section } = await setUp({}, `${PAGE}\n## More\n\n${filler.join("\n\n")}`);
    await writer.section(step, section);
    const input = fake.requests[0]?.input ?? "";
    expect(labelledLines(input).filter(({ kind }) => kind === "step")).toHaveLength(3);
    expect(input).toContain("Rule 0 ");
    expect(input).not.toContain("Rule 39 ");
    expect(input).toMatch(/End every sentence with its label\.$/);
    expect(step.warn).toHaveBeenCalledWith(expect.stringContaining("did not fit"));
  });
});

describe("the lead and the judge", () => {
  const body = () =>
    parseProse("## A\n\nIt takes 30 days.[@f1] Traffic counts.[@f2]\n\n## B\n\nThirty days it takes.[@f1]").slice(1);

  it("cites the facts of the sentences that the lead names", async () => {
    const { writer, step, evidence } = await setUp();
    const lead = [{ labels: ["N2", "N9"], sentence: "Traffic matters. It is measured [N2]." }];
    replying({
      title: "# Refunds",
      lead,
      repeats: [
        ["N1", "N3"],
        ["N2", "N2"],
      ],
    });
    const written = await writer.lead(step, { body: body(), evidence, unused: [], words: 80 });
    const ids = claimsOf(body()).map(({ sentence }) => sentence.id);
    expect(written).toMatchObject({ title: "Refunds", repeats: [[ids[0], ids[2]]] });
    expect(cited([written.lead])).toEqual([
      ["Traffic matters.", "f2"],
      ["It is measured.", "f2"],
    ]);
  });

  it("names doubted sentences by id, and is counted apart", async () => {
    const { writer, step, evidence, run } = await setUp();
    const doubt = { reason: "It drops the limit.", verdict: "partial" };
    replying({
      doubts: [
        { label: "N2", ...doubt },
        { label: "N8", ...doubt },
      ],
    });
    expect(await writer.judge(step, { section: body(), evidence })).toEqual([
      { sentenceId: claimsOf(body())[1]?.sentence.id, ...doubt },
    ]);
    expect(fake.requests[0]?.input).toContain("Evidence (Refunds > Annual plans): This needs traffic under 100 GB.");
    expect(await usageOf([run.id])).toMatchObject({ calls: 0, judgeCalls: 1 });
  });
});
