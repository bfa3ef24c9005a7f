import { describe, expect, it } from "vitest";
import { readEvents } from "#db/runs/events";
import type { FakeRequest } from "#e2e/fakes/openai";
import { modelRun, resumed, useFakeModel } from "#e2e/harness/model-run";
import { expectWholeTrail } from "#e2e/harness/trail";
import { claimsOf } from "#lib/domain/article/body";
import { briefSchema } from "#lib/domain/run/brief";
import { budgetOf } from "#lib/domain/run/budget";
import { viewOf } from "#lib/domain/run/run-view";

const topic = "What happens to your account when you cancel";
const HEADINGS = ["Cancelling", "Refunds", "Data", "Members", "Keys", "Domains", "Invoices", "Support"];
const labelsIn = (input: string, letter: string) => [
  ...new Set(input.match(new RegExp(`(?<=^\\[)${letter}\\d+`, "gm"))),
];

/** A model that uses all it may: every question is answered, and the outline has `sections` sections. */
function thorough(sections: number) {
  return ({ job, input, number }: FakeRequest) => {
    const query = `${HEADINGS[number % HEADINGS.length]} cancelled account`;
    if (job === "ask")
      return JSON.stringify({ question: `${query}, part ${number}?`, queries: [query, "cancel account"] });
    if (job === "answer") {
      const lines = [...input.matchAll(/^\[(S\d+)\] ([A-Z].*\.)$/gm)].slice(0, 8);
      return JSON.stringify({ facts: lines.map(([, label, statement]) => ({ labels: [label], statement })) });
    }
    if (job !== "revise-outline") return undefined;
    const facts = (index: number) => labelsIn(input, "F").filter((_, at) => at % sections === index);
    const planned = HEADINGS.slice(0, sections).map((heading, index) => ({
      heading,
      scope: heading,
      subheadings: [],
      facts: facts(index),
    }));
    return JSON.stringify({ sections: planned });
  };
}

describe("the ledger", () => {
  it.each([
    [3, 3, 7],
    [1, 1, 2],
    [2, 4, 4],
    [5, 2, 5],
  ])("holds 2 + 2T(P+1) − P + 2 + S + 1 calls at P = %i, T = %i, S = %i", async (perspectives, turns, sections) => {
    const fake = await useFakeModel({ reply: thorough(sections) });
    const { run, article, usage } = await modelRun({ topic, perspectives, turns });
    expectWholeTrail(article);
    const formula = 2 + 2 * turns * (perspectives + 1) - perspectives + 2 + sections + 1;
    expect(usage.calls).toBe(formula);
    expect(budgetOf(run.brief, sections).calls).toBe(formula);
    expect(fake.requests).toHaveLength(formula + usage.reAsks + usage.judgeCalls);
  });

  it("has 10 calls in its longest chain at the defaults", async () => {
    // No reply is sent until its whole round has arrived, so a call that waited for another would never finish.
    const rounds = [3, 2, 4, 4, 4, 4, 3, 1, 5, 1];
    const seen: string[][] = [];
    let round = { jobs: [] as string[], full: Promise.withResolvers<void>() };
    await useFakeModel({
      async reply(request) {
        if (request.reAsk || request.job === "second-opinion") return undefined;
        const { jobs, full } = round;
        if (jobs.push(request.job) === rounds[seen.length]) {
          seen.push([...new Set(jobs)].sort());
          round = { jobs: [], full: Promise.withResolvers() };
          full.resolve();
        }
        await full.promise;
        return thorough(5)(request);
      },
    });
    const { run, usage } = await modelRun({ topic });
    expect(seen).toEqual([
      ["ask", "draft-outline", "related-topics"],
      ["answer", "personas"],
      ...[1, 2, 3, 4].map(() => ["answer", "ask"]),
      ["answer"],
      ["revise-outline"],
      ["section"],
      ["lead"],
    ]);
    expect(usage.calls).toBe(26 + 5);
    expect(budgetOf(run.brief)).toMatchObject({ calls: 34, longestChain: 10 });
  });

  it("plans no call for the quoting writer", () => {
    expect(budgetOf(briefSchema.parse({ topic }))).toMatchObject({ calls: 0, longestChain: 0 });
  });
});

describe("thin or no evidence", () => {
  const elsewhere = JSON.stringify({ question: "How do volcanoes erupt?", queries: ["magma eruption"] });

  const strangers = JSON.stringify({
    personas: ["Geologist", "Pilot", "Farmer"].map((role) => ({ role, focus: role, ...JSON.parse(elsewhere) })),
  });

  it("writes no article and calls no expert when only other subjects are found, and keeps the questions", async () => {
    const fake = await useFakeModel({ reply: ({ job }) => (job === "ask" ? elsewhere : undefined) });
    const { run } = await modelRun({ topic: "Volcanoes", turns: 1 });
    expect(run).toMatchObject({ status: "no-evidence", message: expect.stringContaining("do not cover") });
    expect(fake.requests.filter(({ job }) => job === "answer")).toEqual([]);
    const { interviews } = viewOf(await readEvents(run.id));
    expect(interviews.flatMap(({ turns }) => turns.map(({ facts }) => facts))).toEqual([[], [], [], []]);
  });

  it("writes a short article with a warning when 10 of 12 questions are declined", async () => {
    await useFakeModel({
      reply: (request) =>
        request.job === "personas"
          ? strangers
          : request.job !== "ask" || /You are: Basic[\s\S]*Ask question [12]/.test(request.input)
            ? undefined
            : elsewhere.replace("erupt?", `erupt, part ${request.number}?`),
    });
    const { article } = await modelRun({ topic });
    expectWholeTrail(article);
    expect(article?.warnings.join()).toContain("did not answer 10 of 12 questions");
    expect(claimsOf(article?.sections ?? []).length).toBeLessThan(30);
  });

  it("pauses, and does not blame the sources, when every answer is unusable", async () => {
    const fake = await useFakeModel({ reply: ({ job }) => (job === "answer" ? "{}" : undefined) });
    const paused = await modelRun({ topic, perspectives: 1, turns: 1 });
    expect(paused.run.status).toBe("paused");
    fake.options.reply = undefined;
    expectWholeTrail((await resumed(paused)).article);
  });
});

describe("the two named failures", () => {
  const twins = JSON.stringify({
    personas: ["Generalist", "All-rounder"].map((role) => ({ role, focus: "account cancellation overview" })),
  });

  it("asks once more for an echo panel, and shows it if it persists", async () => {
    const fake = await useFakeModel({ reply: ({ job }) => (job === "personas" ? twins : undefined) });
    const { warnings } = await modelRun({ topic, perspectives: 2, turns: 1 });
    expect(fake.requests.filter(({ job }) => job === "personas")).toHaveLength(2);
    expect(warnings.join()).toContain("Echo panel: “Generalist” and “All-rounder”");
  });

  it("says nothing of an echo panel that the second try mended", async () => {
    await useFakeModel({ reply: ({ job, reAsk }) => (job === "personas" && !reAsk ? twins : undefined) });
    const { warnings, usage } = await modelRun({ topic, perspectives: 2, turns: 1 });
    expect(usage.reAsks).toBe(1);
    expect(warnings.join()).not.toContain("Echo");
  });

  it("asks once more for a stapled outline, and shows it if it persists", async () => {
    const pages = {
      "a.md": "Apples ripen in autumn.",
      "b.md": "Bridges need yearly inspection.",
      "c.md": "Comets return after decades.",
    };
    const queries = ["apples ripen", "bridges inspection", "comets return"];
    const fake = await useFakeModel({
      reply({ job, input }) {
        if (job === "personas") {
          const personas = queries
            .splice(0)
            .map((query) => ({ role: query, focus: query, question: `${query}?`, queries: [query] }));
          return JSON.stringify({ personas });
        }
        if (job === "ask") {
          const query = queries.pop();
          return JSON.stringify({ question: `${query}?`, queries: [query] });
        }
        const sections = labelsIn(input, "F").map((label) => ({
          heading: `On ${label}`,
          scope: "",
          subheadings: [],
          facts: [label],
        }));
        return job === "revise-outline" ? JSON.stringify({ sections }) : undefined;
      },
    });
    const { warnings } = await modelRun({ topic: "Seasons", perspectives: 2, turns: 1 }, pages);
    expect(fake.requests.filter(({ job }) => job === "revise-outline")).toHaveLength(2);
    expect(warnings.join()).toContain("Stapled outline");
  });
});

it("keeps to its caps when the model gives more than it was asked for", async () => {
  const personas = HEADINGS.map((name) => ({ role: `${name} editor`, focus: name }));
  const queries = ["", "cancel account ".repeat(40), "refund", "data", "keys"];
  await useFakeModel({
    reply(request) {
      if (request.job === "personas") return JSON.stringify({ personas });
      if (request.job === "ask") return JSON.stringify({ question: `How do I cancel (${request.number})?`, queries });
      return thorough(8)(request);
    },
  });
  const { article } = await modelRun({ topic, perspectives: 2, turns: 1, words: 500 });
  expect(article?.research.personas.map(({ name }) => name)).toEqual([
    "Basic fact writer",
    "Cancelling editor",
    "Refunds editor",
  ]);
  expect(article?.sections.filter(({ level }) => level === 2).length).toBeLessThanOrEqual(4);
  for (const turn of article?.research.turns ?? []) {
    expect(turn.queries.length).toBeLessThanOrEqual(3);
    expect(turn.queries.filter((query) => !query || query.length > 300)).toEqual([]);
  }
});
