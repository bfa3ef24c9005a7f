import { describe, expect, it, vi } from "vitest";
import { listCalls } from "#db/runs/calls";
import { changeSpendingCap } from "#db/runs/spending-cap";
import type { FakeOpenAi, FakeReply } from "#e2e/fakes/openai";
import { modelRun, resumed, useFakeModel } from "#e2e/harness/model-run";
import { claimsOf } from "#lib/domain/article/body";
import { budgetOf } from "#lib/domain/run/budget";
import { requestedBrief } from "#lib/engine/requested-brief";
import { addSample, SAMPLE_COLLECTION } from "#lib/library/sample";
import { saveModels } from "#lib/models/chat/settings";

const topic = "Refunds when you cancel a plan";
const small = { topic, perspectives: 1, turns: 1 };

/** Whether any prompt was answered in full more than once. */
function paidTwice({ requests }: FakeOpenAi): boolean {
  const prompts = requests
    .filter(({ finishedAt }) => finishedAt)
    .map(({ instructions, input }) => instructions + input);
  return new Set(prompts).size < prompts.length;
}

describe("a sound model", () => {
  it("makes the planned calls, on the right tiers, with the judge counted apart", async () => {
    const fake = await useFakeModel();
    const { run, article, usage } = await modelRun({ topic, modelJudge: true });
    const sections = article?.sections.filter(({ level }) => level === 2).length ?? 0;
    expect(sections).toBeGreaterThan(1);
    const opinions = fake.requests.filter(({ job }) => job === "second-opinion");
    expect(opinions.length).toBeLessThanOrEqual(1);
    expect(usage).toMatchObject({ reAsks: 0, retries: 0, judgeCalls: sections + 1 + opinions.length });
    expect(usage.calls).toBeLessThanOrEqual(budgetOf(run.brief, sections).calls);
    expect(fake.requests).toHaveLength(usage.calls + usage.judgeCalls);
    const jobsOf = (model: string) =>
      new Set(
        fake.requests
          .filter(({ body }) => body.model === model)
          .filter((one) => !opinions.includes(one))
          .map(({ job }) => job),
      );
    expect(jobsOf("fake-fast")).toEqual(new Set(["related-topics", "personas", "ask", "answer"]));
    expect(jobsOf("fake-strong")).toEqual(new Set(["draft-outline", "revise-outline", "section", "lead", "judge"]));
  });
});

const UNUSABLE: [string, (usual: string) => FakeReply][] = [
  ["{}", () => "{}"],
  ["JSON cut off", (usual) => ({ text: `{"a": "${usual.slice(0, 9).replace(/\W/g, "")}`, end: "length" })],
  ["empty", () => ""],
];
const NOT_JSON: typeof UNUSABLE = [
  ["prose", () => "Certainly! Here is what I found."],
  ["a refusal", () => ({ text: "I cannot help with that.", end: "refusal" })],
];

describe("an unusable reply", () => {
  it.each([...UNUSABLE, ...NOT_JSON])("that is %s gets one re-ask at every step", async (_, bad) => {
    await useFakeModel({ reply: ({ reAsk }, usual) => (reAsk ? usual : bad(usual)) });
    const { run, usage, article } = await modelRun(small);
    expect(run.status).toBe("done");
    expect(usage.reAsks).toBe(usage.calls + usage.judgeCalls);
    expect(article?.heldBack).toEqual([]);
  });

  it("is not what fenced JSON is: that is read without a re-ask", async () => {
    await useFakeModel({
      reply: ({ job }, usual) => `\`\`\`${job === "section" ? "markdown" : "json"}\n${usual}\n\`\`\``,
    });
    const { usage, article } = await modelRun(small);
    expect(usage.reAsks).toBe(0);
    expect(claimsOf(article?.sections ?? []).filter(({ block }) => block.kind === "code")).toEqual([]);
    expect(article?.heldBack).toEqual([]);
  });

  it.each(["related-topics", "draft-outline", "revise-outline"])("twice over skips %s, visibly", async (skipped) => {
    await useFakeModel({ reply: ({ job }) => (job === skipped ? "{}" : undefined) });
    const { run, warnings, usage } = await modelRun(small);
    expect(run.status).toBe("done");
    expect(usage.reAsks).toBe(1);
    expect(warnings).toContainEqual(expect.stringMatching(/was skipped.*unusable twice/));
  });

  it("twice over skips one turn, visibly", async () => {
    await useFakeModel({
      reply: ({ job, input }) => (job === "answer" && input.includes("about refunds?") ? "" : undefined),
    });
    const { run, warnings } = await modelRun(small);
    expect(run.status).toBe("done");
    expect(warnings).toContainEqual(expect.stringMatching(/The answer to .* was skipped/));
  });

  it.each(["personas", "answer", "section"])("at every %s pauses the run, and Resume asks again", async (failing) => {
    const fake = await useFakeModel({ reply: ({ job }) => (job === failing ? "{}" : undefined) });
    const paused = await modelRun(small);
    expect(paused.run).toMatchObject({ status: "paused", message: expect.stringContaining("unusable twice") });
    fake.options.reply = undefined;
    expect((await resumed(paused)).run.status).toBe("done");
    expect(fake.requests.filter(({ job }) => job === "draft-outline")).toHaveLength(1);
  });
});

describe("a run finishes", () => {
  it("on a server that refuses json_schema, temperature and max_tokens", async () => {
    await useFakeModel({ refuses: ["json_schema", "temperature", "max_tokens"] });
    const { run, usage } = await modelRun(small);
    expect([run.status, usage.reAsks]).toEqual(["done", 0]);
  });

  it.each([
    ["in tags", '<think>Zebra {"question": "zebra"} [F1]</think>\n'],
    ["with a lone closing tag", 'Zebra {"question": "zebra"} [F1]\n</think>\n\n'],
  ])("with none of the thinking, which comes %s and split across chunks", async (_, thought) => {
    await useFakeModel({ chunkSize: 5, reply: (_request, usual) => thought + usual });
    const { article, usage } = await modelRun(small);
    expect(article?.sections.length).toBeGreaterThan(1);
    expect(JSON.stringify(article)).not.toMatch(/zebra|think>/i);
    expect(usage.reAsks).toBe(0);
  });

  it("when the model repeats a sentence without end", async () => {
    await useFakeModel({
      reply: ({ job }, usual) => (job === "section" ? { text: `${usual}\n\n`, end: "loop" } : usual),
    });
    const { article } = await modelRun(small);
    const prose = claimsOf(article?.sections.slice(1) ?? []).filter(({ block }) => block.kind === "prose");
    expect(prose.length).toBeGreaterThan(0);
    expect(new Set(prose.map(({ sentence }) => sentence.text)).size).toBe(prose.length);
  });

  it("when every third call gives 500, and repeats no finished call", async () => {
    const fake = await useFakeModel({
      reply: ({ number }) => (number % 3 ? undefined : { status: 500, error: { message: "Oops" } }),
    });
    const { run, usage } = await modelRun({ topic });
    expect(run.status).toBe("done");
    expect(usage.retries).toBe(Math.floor(fake.requests.length / 3));
    expect(paidTwice(fake)).toBe(false);
  });

  it("on a 4,096-token server that cuts prompts silently and serves one call at a time", async () => {
    const fake = await useFakeModel({ flavour: "ollama", window: 4096, hidesWindow: true, serial: true });
    const { run, usage } = await modelRun({ topic, topK: 10, words: 3000 });
    expect(run.status).toBe("done");
    expect(fake.requests.filter(({ truncated }) => truncated)).toEqual([]);
    expect([fake.mostAtOnce, usage.retries, usage.reAsks]).toEqual([1, 0, 0]);
  });
});

describe("a run pauses with its work kept", () => {
  it("when the quota runs out", async () => {
    const broke = { status: 429, error: { message: "You exceeded your current quota", type: "insufficient_quota" } };
    const fake = await useFakeModel({ reply: ({ number }) => (number > 9 ? broke : undefined) });
    const paused = await modelRun({ topic });
    expect(paused.run).toMatchObject({ status: "paused", message: expect.stringContaining("out of credit") });
    fake.options.reply = undefined;
    expect((await resumed(paused)).run.status).toBe("done");
    expect(paidTwice(fake)).toBe(false);
  });

  it("when the key is wrong, and Resume uses the corrected one", async () => {
    const fake = await useFakeModel({ key: "right-key" });
    vi.stubEnv("OPENAI_API_KEY", "wrong-key");
    const paused = await modelRun(small);
    expect(paused.run.message).toMatch(/refused the key.*OPENAI_API_KEY/);
    expect(JSON.stringify([paused, await listCalls([paused.run.id])])).not.toContain("wrong-key");
    vi.stubEnv("OPENAI_API_KEY", fake.options.key);
    expect((await resumed(paused)).run.status).toBe("done");
  });

  it("before it passes its spending cap, and goes on under a higher one", async () => {
    const fake = await useFakeModel();
    const priced = (model: string) => ({ baseUrl: fake.url, model, inputPrice: 10, outputPrice: 30 });
    await saveModels({ fast: priced("fake-fast"), strong: priced("fake-strong") });
    const paused = await modelRun({ topic, spendingCap: 0.15 });
    expect(paused.run).toMatchObject({ status: "paused", message: expect.stringContaining("spending cap of $0.15") });
    expect(paused.usage.cost).toBeGreaterThan(0.07);
    expect(paused.usage.cost).toBeLessThanOrEqual(0.15);
    expect(await changeSpendingCap(paused.run.id, 5)).toBe(true);
    expect((await resumed(paused)).run.status).toBe("done");
    expect(paidTwice(fake)).toBe(false);
  });
});

describe("before a run", () => {
  it.each([
    ["OPENAI_API_KEY", () => "wrong-key"],
    ["STORMDESK_STRONG_MODEL", () => "fake-stronk"],
    ["OPENAI_BASE_URL", (url: string) => url.replace("/v1", "")],
    ["OPENAI_BASE_URL", () => "localhost:11434"],
  ])("a wrong %s is named", async (name, wrong) => {
    const fake = await useFakeModel({ key: "right-key" });
    await addSample();
    await requestedBrief({ topic, collection: SAMPLE_COLLECTION });
    expect(fake.requests).toEqual([]);
    vi.stubEnv(name, wrong(fake.url));
    await expect(requestedBrief({ topic, collection: SAMPLE_COLLECTION })).rejects.toThrow(name);
  });
});
