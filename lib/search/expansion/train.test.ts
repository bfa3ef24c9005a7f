import { afterEach, describe, expect, it, vi } from "vitest";
import { claimRun } from "#db/runs/runs";
import { cancelTraining, claimTraining, loadExpander, queueTraining, recordTraining } from "#db/search/expanders";
import { sendJson, startLoopback } from "#e2e/fakes/loopback";
import { shelve, withoutModels } from "#e2e/harness/shelf";
import { executeRun } from "#lib/engine/execute";
import { work } from "#lib/engine/worker/worker";
import { retrieve } from "../retrieve";
import { searchLibrary } from "../search";
import { countKeywords } from "./checkpoint";
import { compareExpansion, traceBeam } from "./explain";
import { fit, scoreOn, type TrainingExample } from "./fit";
import { buildPostings, lookUp, scoreTerms } from "./postings";
import { seededRandom } from "./random";
import { trainExpander } from "./train";

const PAGES = {
  Refunds: "A refund returns your money to the card within a week.",
  Cards: "A refund to an expired card goes by bank transfer.",
  Backups: "Backups are kept for sixty days.",
  Domains: "Domains renew every year.",
  Mail: "Mail is filtered for spam.",
};
const REPORT = { message: "", progress: 1, baseline: 50, curve: [] };

function manyPages(): Record<string, string> {
  const random = seededRandom(5);
  const word = (subject: number) => `term${subject}x${Math.floor(random() * 12)}`;
  return Object.fromEntries(
    Array.from({ length: 48 }, (_, at) => [
      `${word(at % 6)} page${at}`,
      `The ${Array.from({ length: 9 }, () => word(at % 6)).join(" ")}.`,
    ]),
  );
}

async function train(id: string) {
  await executeRun(await claimTraining(id));
  return loadExpander(id);
}

withoutModels();
afterEach(() => void vi.useRealTimers());

describe("fitting", () => {
  // Of two keywords, the one with the second feature always finds the wanted passage; the untrained policy prefers the other.
  it.each(["ranking", "paper"] as const)("with the %s loss learns which feature pays", async (loss) => {
    const texts = ["ask bad", "ask good pad", ...Array(6).fill("pad")];
    const postings = await buildPostings([texts.map((terms, row) => ({ row, terms }))]);
    const own = lookUp(postings, ["ask"]);
    const features = [
      [0.2, 0],
      [0, 1],
    ].map((values) => [...values, ...Array(9).fill(0)]);
    const candidateSet = {
      own,
      scores: scoreTerms(postings, own),
      dense: [],
      candidates: lookUp(postings, ["bad", "good"]),
      features,
    };
    const examples: TrainingExample[] = Array(64).fill({ candidateSet, labels: new Map([[1, 1]]), hidden: -1 });
    const fitted = [...fit(postings, examples, loss, seededRandom(1))].flatMap((step) => step.fitted ?? []);
    const scores = fitted.map((policy) => scoreOn(examples, policy));
    expect(scores[0]).toBeCloseTo(63.09, 1);
    expect(scores.at(-1)).toBe(100);
  });
});

describe("training", () => {
  it("discards a policy that does not beat BM25, and then adds no keywords", async () => {
    // Without models the labels are BM25's own scores, which nothing can beat.
    const id = await shelve(manyPages());
    const report = { message: expect.stringContaining("discarded") };
    expect(await train(id)).toMatchObject({ status: "discarded", policy: null, report });
    expect((await compareExpansion(id, "term1x1", 5)).keywords).toEqual([]);
  });

  it("says when a collection is too small", async () => {
    expect((await trainExpander(await shelve(PAGES), "ranking", () => {})).report.message).toMatch(/40 are needed/);
  });

  it("stops when it is cancelled", async () => {
    const id = await shelve(manyPages());
    const training = executeRun(await claimTraining(id));
    await cancelTraining(id);
    await training;
    const report = { message: expect.stringContaining("stopped") };
    expect(await loadExpander(id)).toMatchObject({ status: "cancelled", report });
  });

  it("runs one at a time, and is taken over once it falls silent", async () => {
    const id = await shelve(PAGES);
    const first = await claimTraining(id);
    await queueTraining(id);
    await expect(claimTraining(id)).rejects.toMatchObject({ code: "busy" });
    expect(await claimRun()).toBeNull();
    vi.setSystemTime(Date.now() + 120_000);
    expect(await claimRun()).toMatchObject({ id: first.id });
    expect(await recordTraining(first, { status: "kept" })).toBe(false);
  });

  it("is done by the worker once it is queued", async () => {
    const id = await shelve(PAGES);
    await queueTraining(id);
    const stop = new AbortController();
    const jobs = work(stop.signal);
    await vi
      .waitFor(async () => expect(await loadExpander(id)).toMatchObject({ status: "discarded" }), 110_000)
      .finally(() => stop.abort());
    await jobs;
  });
});

describe("a kept policy", () => {
  async function trained(helpsExpert: boolean): Promise<string> {
    const id = await shelve(PAGES);
    await trainExpander(id, "ranking", () => {});
    await recordTraining(await claimTraining(id), {
      status: "kept",
      report: REPORT,
      policy: { weights: { wordFeedback: 1 }, strength: 1, helpsExpert },
    });
    return id;
  }

  it("finds a passage that lacks the query's words, and explains how", async () => {
    const id = await trained(false);
    const { plain, expanded, keywords } = await compareExpansion(id, "money", 5);
    expect(plain).toHaveLength(1);
    expect(expanded.map(({ passage }) => passage.document.origin)).toEqual(["Refunds", "Cards"]);
    expect(keywords).toContainEqual(expect.objectContaining({ word: "refund", added: true }));
    const [first] = (await traceBeam(id, "refund money")).steps;
    expect(first?.map(({ words }) => words[0]).sort()).toEqual(["card", "money", "refund"]);
  });

  it.each([true, false])("serves the expert only if it helps there: %s", async (helps) => {
    const { keywords } = await retrieve({
      collectionIds: [await trained(helps)],
      question: "money",
      queries: ["money"],
      topK: 3,
      seen: [],
    });
    expect(keywords[0]?.includes("refund")).toBe(helps);
  });
});

describe("a released checkpoint", () => {
  it("has its words counted, with or without commas", () => {
    expect(
      countKeywords(["<think>hmm</think>refund refunds card", "refund, the bank"], "en").map(({ word, weight }) => [
        word,
        weight,
      ]),
    ).toEqual([
      ["refund", 1.5],
      ["card", 0.5],
      ["bank", 0.5],
    ]);
  });

  it("is sent the bare query three times and no key of another service, and its failure is an error", async () => {
    let status = 200;
    const server = await startLoopback((_, response) =>
      sendJson(response, status, {
        choices: [{ index: 0, message: { role: "assistant", content: "expired expired bank" }, finish_reason: "stop" }],
      }),
    );
    vi.stubEnv("STORMDESK_EXPANDER_URL", `${server.url}/v1`);
    vi.stubEnv("OPENAI_API_KEY", "for-the-writer");
    const search = async () =>
      searchLibrary({ collectionIds: [await shelve(PAGES)], query: "old plastic", topK: 3, mode: "expanded" });
    try {
      expect(await search()).toMatchObject([{ passage: { document: { origin: "Cards" } } }]);
      expect(server.requests.map(({ body }) => JSON.parse(body).messages)).toEqual(
        Array(3).fill([{ role: "user", content: "old plastic" }]),
      );
      expect(JSON.stringify(server.requests)).not.toContain("for-the-writer");
      status = 500;
      await expect(search()).rejects.toMatchObject({
        code: "unavailable",
        message: expect.stringContaining("STORMDESK_EXPANDER_URL"),
      });
    } finally {
      await server.close();
    }
  });
});
