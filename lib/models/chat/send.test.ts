import { afterEach, describe, expect, it, vi } from "vitest";
import { listCalls, loadCall, usageOf } from "#db/runs/calls";
import { createLeasedRun } from "#db/runs/runs";
import { type FakeOpenAi, type FakeOptions, startFakeOpenAi } from "#e2e/fakes/openai";
import type { ChatRequest, Prompt } from "#lib/domain/models/chat";
import type { TierInput } from "#lib/domain/models/model-settings";
import { briefSchema } from "#lib/domain/run/brief";
import { openChat } from "./open-chat";
import { saveModels } from "./settings";

const KEY = "sk-test-0123456789";
const SCHEMA = { type: "object", properties: {}, required: [], additionalProperties: false };
const failing = (status: number, message: string, more = {}) => ({ status, error: { message, ...more } });

let fake: FakeOpenAi;
afterEach(() => fake.close());

async function connect(
  options: FakeOptions = {},
  settings: Partial<TierInput> = {},
  spendingCap: number | null = null,
) {
  fake = await startFakeOpenAi({ key: KEY, ...options });
  const tier = { baseUrl: fake.url, model: "fake-fast", key: KEY, ...settings };
  await saveModels({ fast: tier, strong: tier });
  return newRun(spendingCap);
}

async function newRun(spendingCap: number | null = null) {
  const run = await createLeasedRun({
    task: { kind: "article" },
    brief: briefSchema.parse({ topic: "T" }),
    author: "Writer",
  });
  const open = () => openChat({ runId: run.id, spendingCap, backoffMs: 2 });
  let chat = await open();
  const cancel = new AbortController();
  const notes: (string | null)[] = [];
  return {
    id: run.id,
    notes,
    cancel,
    async restart() {
      chat = await open();
    },
    giveUp: (key: string) => chat.giveUp({ key, signal: cancel.signal, showNote: () => {} }),
    send: (key = "step", request: Partial<ChatRequest<Prompt>> = {}) =>
      chat.send(
        { key, signal: cancel.signal, showNote: (note) => notes.push(note) },
        {
          job: "ask",
          reAsk: false,
          replyTokens: 100,
          temperature: 0.5,
          compose: () => ({ instructions: "Reply in JSON.", input: key, schema: SCHEMA }),
          ...request,
        },
      ),
  };
}

/** A prompt that takes all the room it is given, up to 9,000 tokens. */
const filling = (room: number): Prompt => ({
  instructions: "Be brief.",
  input: "word ".repeat(Math.floor((Math.min(room, 9000) - 40) / 1.35)),
  schema: null,
});

describe("the ledger", () => {
  it("has the row before the server hears of the call, and the reply, tokens and cost after", async () => {
    const run = await connect({}, { inputPrice: 2, outputPrice: 10 });
    fake.options.reply = async () => `status ${(await listCalls([run.id]))[0]?.status}`;
    expect((await run.send()).text).toBe("status sent");
    const call = await loadCall(run.id, 1);
    expect(call).toMatchObject({
      kind: "planned",
      status: "done",
      input: "step",
      reply: "status sent",
      estimated: false,
    });
    expect(await usageOf([run.id])).toMatchObject({ calls: 1, inputTokens: 5, outputTokens: 3, cost: 40e-6 });
  });

  it("replays a reply after a restart, but not for another step or run, or after giving up", async () => {
    const run = await connect({ reply: ({ number }) => `reply ${number}` });
    await run.send("a");
    await run.restart();
    expect((await run.send("a")).text).toBe("reply 1");
    expect((await run.send("b")).text).toBe("reply 2");
    expect((await (await newRun()).send("a")).text).toBe("reply 3");
    await run.giveUp("a");
    expect((await run.send("a")).text).toBe("reply 4");
    expect(await usageOf([run.id])).toMatchObject({ calls: 2, retries: 1, cost: null });
  });

  it("counts tokens itself when the server reports none", async () => {
    const run = await connect({ noUsage: true });
    await run.send();
    expect(await loadCall(run.id, 1)).toMatchObject({ status: "done", estimated: true });
    expect((await usageOf([run.id])).outputTokens).toBeGreaterThan(0);
  });

  it("never holds the key, even when the server echoes it", async () => {
    const run = await connect({ key: "another" });
    const problem = await run.send().catch((error) => error);
    expect(problem).toMatchObject({ code: "unavailable", message: expect.stringContaining("the API key in Settings") });
    expect(JSON.stringify([problem.message, await loadCall(run.id, 1)])).not.toContain(KEY);
  });
});

describe("the spending cap", () => {
  // A call may cost 100 tokens, or $0.10, and does cost 10.
  const prices = { inputPrice: 0, outputPrice: 1000 };
  const reply = () => "x".repeat(40);

  it("pauses before a call that could pass it", async () => {
    const run = await connect({ reply }, prices, 0.125);
    for (const key of ["a", "b", "c"]) await run.send(key);
    await expect(run.send("d")).rejects.toMatchObject({
      code: "unavailable",
      message: expect.stringContaining("cap of $0.13"),
    });
    expect(fake.requests).toHaveLength(3);
  });

  it("makes parallel calls wait for each other when only their worst case would pass it", async () => {
    const run = await connect({ reply, delayMs: 20 }, prices, 0.25);
    await Promise.all(["a", "b", "c", "d", "e"].map((key) => run.send(key)));
    expect(fake.mostAtOnce).toBeLessThanOrEqual(2);
    expect((await usageOf([run.id])).cost).toBeCloseTo(0.05);
  });

  it("is refused without prices", async () => {
    await expect(connect({}, {}, 1)).rejects.toThrow(/fast model has no prices/);
  });
});

describe("a server's refusals", () => {
  it("gives way on json_schema, json_object, temperature and max_tokens, once", async () => {
    const run = await connect({ refuses: ["json_schema", "json_object", "temperature", "max_tokens"] });
    await Promise.all([run.send("a"), run.send("b")]);
    const before = fake.requests.length;
    await run.send("c");
    expect(fake.requests).toHaveLength(before + 1);
    expect(Object.keys(fake.requests.at(-1)?.body ?? {})).toContain("max_completion_tokens");
    expect(await usageOf([run.id])).toMatchObject({ calls: 3, reAsks: 0, retries: before - 2 });
  });

  it("keeps to the longest reply that a model allows", async () => {
    const tooMany = failing(400, "max_tokens is too large: 9000. This model supports at most 4096 completion tokens.");
    const run = await connect({ reply: ({ body }) => ((body.max_tokens ?? 0) > 4096 ? tooMany : undefined) });
    await run.send("a", { replyTokens: 9000 });
    expect(fake.requests.map(({ body }) => body.max_tokens)).toEqual([9000, 4096]);
  });

  it("waits as long as Retry-After says, says so, and holds back other runs too", async () => {
    const limited = { ...failing(429, "Rate limit reached"), headers: { "retry-after": "1" } };
    const run = await connect({ reply: ({ number }) => (number === 1 ? limited : undefined) });
    const first = run.send();
    await vi.waitUntil(() => run.notes.length > 0, 10_000);
    await Promise.all([first, (await newRun()).send()]);
    const [refused, ...later] = fake.requests.map(({ startedAt }) => startedAt);
    expect(Math.min(...later) - (refused ?? 0)).toBeGreaterThanOrEqual(1000);
    expect(run.notes[0]).toMatch(/limiting requests\. Trying again in 1 s/);
    expect(run.notes.at(-1)).toBeNull();
  });

  it("pauses when asked to wait an hour", async () => {
    const run = await connect({ reply: () => ({ ...failing(429, "Slow down"), headers: { "retry-after": "3600" } }) });
    await expect(run.send()).rejects.toThrow(/is limiting requests/);
    expect(fake.requests).toHaveLength(1);
  });

  it("shrinks the prompt for a 429 that says the request is too large", async () => {
    const tooLarge = failing(429, "Request too large for m on tokens per min (TPM): Limit 3000, Requested 9100.");
    const run = await connect({ reply: ({ input }) => (input.length > 12_000 ? tooLarge : undefined) });
    expect((await run.send("a", { compose: filling })).text).toBe("OK");
    expect(fake.requests).toHaveLength(2);
  });

  it.each([
    ["as a status", failing(429, "You exceeded your quota", { type: "insufficient_quota" })],
    ["in the stream", { text: "Half", end: { message: "You exceeded your quota", code: "insufficient_quota" } }],
  ])("stops at once when out of quota, %s", async (_, reply) => {
    const run = await connect({ reply: () => reply });
    await expect(run.send()).rejects.toMatchObject({
      code: "unavailable",
      message: expect.stringContaining("out of credit"),
    });
    expect(fake.requests).toHaveLength(1);
  });

  it.each([
    ["a 500", failing(500, "Oops")],
    ["a model that is loading", failing(503, "Loading model", { code: 503, type: "unavailable_error" })],
    ["a stream that breaks", { text: "Half", end: "break" as const }],
    ["an error event", { text: "Half", end: { message: "Oops", type: "server_error" } }],
  ])("tries again after %s", async (_, failure) => {
    const run = await connect({ reply: ({ number }) => (number < 3 ? failure : "Whole") });
    expect((await run.send()).text).toBe("Whole");
    expect(await usageOf([run.id])).toMatchObject({ calls: 1, retries: 2 });
  });

  it("pauses when the server keeps failing, or is gone", async () => {
    const run = await connect({ reply: () => failing(500, "Oops") });
    await expect(run.send()).rejects.toThrow(/keeps failing \(HTTP 500: Oops\)/);
    await fake.close();
    await expect(run.send()).rejects.toThrow(/cannot be reached.*the server address in Settings/);
  });

  it("follows no redirect", async () => {
    const elsewhere = await startFakeOpenAi();
    const moved = { ...failing(307, "Moved"), headers: { location: `${elsewhere.url}/chat/completions` } };
    const run = await connect({ reply: () => moved });
    await expect(run.send()).rejects.toThrow(/server address/);
    await elsewhere.close();
    expect(elsewhere.authorizations).toEqual([]);
  });
});

describe("a small window", () => {
  it.each(["openai", "llama.cpp", "ollama"] as const)("is read from %s, so that prompts fit", async (flavour) => {
    const run = await connect({ flavour, window: 3000 });
    expect((await run.send("a", { compose: filling })).text).toBe("OK");
    expect(fake.requests.map(({ input }) => input.length > 9000)).toEqual([true]);
  });

  it.each(["openai", "llama.cpp", "ollama"] as const)(
    "is learned from %s when the setting is wrong",
    async (flavour) => {
      const run = await connect({ flavour, window: 4096 }, { window: 32_000 });
      expect((await run.send("a", { compose: filling })).text).toBe("OK");
      await run.send("b", { compose: filling });
      expect(fake.requests).toHaveLength(3);
    },
  );

  it("pauses when not even the least prompt fits", async () => {
    const run = await connect({ window: 2048 });
    await expect(run.send("a", { compose: () => filling(5000) })).rejects.toThrow(/too small a context window/);
    expect(fake.requests).toEqual([]);
  });
});

describe("a reply that does not end", () => {
  it("is cut off even if the server ignores the cap", async () => {
    const run = await connect({ reply: () => ({ text: '{"again": ', end: "loop" }) });
    const { text, cutOff } = await run.send();
    expect(cutOff).toBe(true);
    expect(text.length).toBeLessThan(1000);
  });

  it("is cut off long before its cap when it is prose in a loop", async () => {
    const run = await connect({ reply: () => "The same sentence once more. ".repeat(500) });
    const { text, cutOff } = await run.send("a", { replyTokens: 5000, compose: () => filling(100) });
    expect([cutOff, text.length < 1500]).toEqual([true, true]);
  });

  it("is stopped by the idle timeout", async () => {
    const run = await connect({ reply: () => ({ text: "Half", end: "silence" }) }, { idleSeconds: 0.3 });
    await expect(run.send()).rejects.toThrow(/went silent/);
    expect(fake.requests).toHaveLength(2);
  });

  it("is stopped by cancelling, with the calls queued behind it", async () => {
    const run = await connect({ reply: () => ({ text: "Half", end: "silence" }) }, { concurrency: 1 });
    const sent = Promise.allSettled([run.send("a"), run.send("b")]);
    await vi.waitUntil(() => fake.requests.length > 0, 10_000);
    run.cancel.abort();
    expect((await sent).map(({ status }) => status)).toEqual(["rejected", "rejected"]);
    expect(await listCalls([run.id])).toMatchObject([{ status: "failed", error: "Stopped with its run." }]);
  });
});

describe("a server that takes one call at a time", () => {
  it("shares its limit among runs", async () => {
    const first = await connect({ delayMs: 20 }, { concurrency: 2 });
    const second = await newRun();
    await Promise.all(["a", "b", "c"].flatMap((key) => [first.send(key), second.send(key)]));
    expect(fake.mostAtOnce).toBe(2);
  });

  it.each(["ollama", "openai"] as const)("does not time out the calls that wait (%s)", async (flavour) => {
    const run = await connect({ flavour, serial: true, delayMs: 250 }, { idleSeconds: 1.5 });
    await Promise.all([..."abcdefghij"].map((key) => run.send(key)));
    expect(await usageOf([run.id])).toMatchObject({ calls: 10, retries: 0 });
  });
});

describe("thinking", () => {
  it("gets more tokens when it is cut off before its lone closing tag", async () => {
    const run = await connect({ reply: () => `${"Let me see. ".repeat(100)}</think>{}` });
    expect(await run.send()).toMatchObject({ text: "{}", cutOff: false });
  });

  it("is turned off on a local server whose window has no room for it", async () => {
    const run = await connect({ flavour: "ollama", window: 4096 });
    fake.options.reply = ({ body }) => ({
      text: "Answer",
      reasoning: body.reasoning_effort === "none" ? "" : "hm ".repeat(9000),
    });
    expect(await run.send()).toMatchObject({ text: "Answer", cutOff: false });
  });

  it("gets more tokens once it has used up a reply's", async () => {
    const run = await connect({ reply: () => ({ reasoning: "hm ".repeat(500), text: "Answer" }) });
    expect(await run.send("a")).toMatchObject({ text: "Answer", cutOff: false });
    await run.send("b");
    expect(fake.requests).toHaveLength(3);
  });

  it.each(["<think>secret plan</think>\nAnswer", "secret plan</think>Answer"])("is never shown: %j", async (text) => {
    const run = await connect({ reply: () => text, chunkSize: 3, chunkDelayMs: 5 });
    await run.send("a");
    const shown: string[] = [];
    expect((await run.send("b", { onText: (part) => shown.push(part) })).text).toBe("Answer");
    expect(shown.length).toBeGreaterThan(0);
    expect(shown.filter((part) => !"Answer".startsWith(part))).toEqual([]);
  });
});
