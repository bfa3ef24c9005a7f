import type { ServerResponse } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { afterEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { listCalls, loadCall, usageOf } from "#db/runs/calls";
import { createLeasedRun } from "#db/runs/runs";
import { type Seen, sendJson, startLoopback } from "#e2e/fakes/loopback";
import type { TierInput } from "#lib/domain/models/model-settings";
import { briefSchema } from "#lib/domain/run/brief";
import { openChat } from "./open-chat";
import { saveModels } from "./settings";
import { modelsOfServer, testModel } from "./test-model";

const KEY = "key-0123456789";
const SCHEMA = {
  type: "object",
  properties: { labels: { type: "array", maxItems: 3, items: { type: "string", enum: ["S1"] } } },
  required: ["labels"],
  additionalProperties: false,
};
const USAGE = { prompt_tokens: 10, completion_tokens: 5, total_tokens: 15 };
afterEach(() => vi.unstubAllEnvs());

const frame = (data: object) => `data: ${JSON.stringify(data)}\n\n`;
const chunk = (delta: object, finish_reason: string | null = null) => ({
  choices: [{ index: 0, delta, finish_reason }],
});
const stream = (response: ServerResponse, ...frames: object[]) =>
  response.writeHead(200, { "content-type": "text/event-stream" }).end(frames.map(frame).join(""));
const say = (response: ServerResponse, content: string, ending: string | null = "stop", usage = USAGE) =>
  stream(response, chunk({ content }), { ...chunk({}, ending), usage });

/** `answer` gets the chat requests, counted from 1. */
async function service(
  answer: (response: ServerResponse, call: Seen & { number: number }) => unknown,
  settings: Partial<TierInput> = {},
  listing: object = { data: [{ id: "m" }] },
) {
  const calls: Seen[] = [];
  const server = await startLoopback((request, response) => {
    if (request.method === "GET") sendJson(response, 200, listing);
    else answer(response, { ...request, number: calls.push(request) });
  });
  onTestFinished(server.close);
  const tier = { baseUrl: `${server.url}/v1`, model: "m", key: KEY, ...settings };
  await saveModels({ fast: tier, strong: tier });
  const run = await createLeasedRun({
    task: { kind: "article" },
    brief: briefSchema.parse({ topic: "T" }),
    author: "",
  });
  async function ask(key = "step") {
    const chat = await openChat({ runId: run.id, spendingCap: null, backoffMs: 1 });
    const compose = () => ({ instructions: "Reply in JSON.", input: key, schema: SCHEMA });
    const step = { key, signal: new AbortController().signal, showNote() {} };
    return (await chat.send(step, { job: "ask", reAsk: false, replyTokens: 100, temperature: 0.5, compose })).text;
  }
  const test = () => testModel({ fast: tier, strong: tier }, "fast");
  const lastCall = async () => loadCall(run.id, (await listCalls([run.id])).at(-1)?.id ?? 0);
  return { ask, test, calls, server, tier, lastCall, usage: () => usageOf([run.id]) };
}

describe("a reply", () => {
  it.each(["error", "content_filter", "unheard_of", null])(
    "that ends with %s is not taken for whole",
    async (ending) => {
      const { ask, usage } = await service((response, { number }) =>
        number === 1 ? say(response, "Half", ending) : say(response, "Whole"),
      );
      expect(await ask()).toBe("Whole");
      expect(await usage()).toMatchObject({ outputTokens: 10 });
    },
  );

  it("that is always filtered is unusable, and says why", async () => {
    const { ask } = await service((response) => say(response, "Half", "content_filter"));
    await expect(ask()).rejects.toMatchObject({
      code: "bad-reply",
      message: expect.stringContaining("content filter"),
    });
  });

  it("is costed with the thinking that only its total counts", async () => {
    const { ask, usage } = await service((response) => say(response, "Whole", "stop", { ...USAGE, total_tokens: 915 }));
    await ask();
    expect(await usage()).toMatchObject({ inputTokens: 10, outputTokens: 905 });
  });

  it.each([frame(chunk({ reasoning: "hm" })), ": PROCESSING\n\n"])("is waited for while %j arrives", async (sign) => {
    async function think(response: ServerResponse) {
      response.writeHead(200, { "content-type": "text/event-stream" });
      for (let times = 0; times < 30; times++) await sleep(50, response.write(sign));
      response.end(frame(chunk({ content: "Whole" }, "stop")));
    }
    const { ask, calls } = await service(think, { idleSeconds: 1 });
    expect([await ask(), calls.length]).toEqual(["Whole", 1]);
  });

  it("may come as a list of parts", async () => {
    const thinking = { type: "thinking", thinking: [{ type: "text", text: "Let me see." }] };
    const parts = [[thinking], [{ type: "text", text: "Who" }], "le"].map((content) => chunk({ content }));
    const { ask } = await service((response) => stream(response, ...parts, chunk({}, "stop")));
    expect(await ask()).toBe("Whole");
  });

  it("whose connection is dropped is described in words", async () => {
    const { ask } = await service((response) => response.destroy());
    await expect(ask()).rejects.toThrow("keeps failing (the connection broke)");
  });
});

describe("a refusal", () => {
  it.each([
    [400, { message: "Failed to generate JSON.", code: "json_validate_failed", failed_generation: "{" }],
    [429, { message: "Too many tokens, please wait before trying again." }],
    [402, { message: "Over your credits for now.", code: 402, metadata: { reason: "in_flight_budget_exhausted" } }],
  ])("%i %j passes, and the same is asked again", async (status, error) => {
    const { ask, calls } = await service((response, { number }) =>
      number < 4 ? sendJson(response, status, { error }) : say(response, "Whole"),
    );
    expect(await ask()).toBe("Whole");
    expect(new Set(calls.map(({ body }) => body)).size).toBe(1);
  });

  it("for an empty account is final", async () => {
    const { ask, calls } = await service((response) => sendJson(response, 402, { error: { message: "No credits" } }));
    await expect(ask()).rejects.toThrow("out of credit");
    expect(calls).toHaveLength(1);
  });

  it.each([
    { error: { message: "Provider returned error", metadata: { raw: '{"error":{"message":"Bad keyword"}}' } } },
    { error: { message: "For 'array' type, property 'maxItems' is not supported by this model" } },
    [{ error: { code: 400, message: "The constraint has too many states for serving" } }],
  ])("of a schema in any words gets a looser one, in a run and in Test: %j", async (refusal) => {
    const { ask, test, calls } = await service((response, { body }) =>
      body.includes("maxItems") ? sendJson(response, 400, refusal) : say(response, '{"colour":"blue"}'),
    );
    expect(await test()).toMatchObject({ structuredOutput: "schema" });
    expect(calls[0]?.body).toContain('"S400"');
    await ask("a");
    await ask("b");
    expect(calls).toHaveLength(5);
    expect(JSON.parse(calls[4]?.body ?? "")).toMatchObject({
      temperature: 0.5,
      response_format: { type: "json_schema" },
    });
  });

  it.each(["stream", undefined])("of streaming (param: %s) gives up only that", async (param) => {
    const choices = [{ index: 0, message: { role: "assistant", content: "Whole" }, finish_reason: "stop" }];
    const { ask, calls, usage } = await service((response, { body }) =>
      JSON.parse(body).stream
        ? sendJson(response, 400, { error: { message: "Your organization must be verified.", param } })
        : sendJson(response, 200, { choices, usage: USAGE }),
    );
    expect(await ask()).toBe("Whole");
    expect(calls.at(-1)?.body).toContain("maxItems");
    expect(await usage()).toMatchObject({ inputTokens: 10, outputTokens: 5 });
  });

  it("that nothing simpler gets past is reported, and teaches nothing", async () => {
    const { ask, calls } = await service((response, { body }) =>
      body.includes("rude")
        ? sendJson(response, 400, { error: { message: "Against policy" } })
        : say(response, "Whole"),
    );
    await expect(ask("rude")).rejects.toThrow("refused the request (HTTP 400: Against policy)");
    await ask("polite");
    expect(calls.at(-1)?.body).toBe(calls[0]?.body.replace("rude", "polite"));
  });
});

it("a gateway on a private address has an unknown window, which can be set", async () => {
  const { test } = await service((response) => say(response, "{}"));
  expect(await test()).toMatchObject({ windowSource: "assumed", window: 32_768 });
  vi.stubEnv("STORMDESK_CONTEXT_WINDOW", "200000");
  expect(await test()).toMatchObject({ windowSource: "setting", window: 200_000 });
});

describe("cached input", () => {
  // A dollar for a thousand fresh tokens, and for a hundred of output.
  const prices = { inputPrice: 1000, outputPrice: 10_000 };
  const chatReply = [
    {
      ...chunk({ content: "Whole" }, "stop"),
      usage: { prompt_tokens: 3000, completion_tokens: 100, prompt_tokens_details: { cached_tokens: 2000 } },
    },
  ];
  const written = structuredClone(chatReply);
  Object.assign(written[0]?.usage.prompt_tokens_details ?? {}, { cache_write_tokens: 400 });
  const usage = { input_tokens: 600, cache_read_input_tokens: 2000, cache_creation_input_tokens: 400 };
  const anthropicReply = [
    { type: "message_start", message: { id: "1", model: "m", usage } },
    { type: "message_delta", delta: { stop_reason: "end_turn" }, usage: { output_tokens: 100 } },
    { type: "message_stop" },
  ];
  const googleReply = [
    {
      candidates: [{ content: { role: "model", parts: [{ text: "Whole" }] }, finishReason: "STOP" }],
      usageMetadata: { promptTokenCount: 3000, cachedContentTokenCount: 2000, candidatesTokenCount: 100 },
    },
  ];

  it.each([
    ["openai", null, 4, chatReply],
    ["openai", 250, 2.5, chatReply],
    ["openai", 100, 2.3, written],
    ["azure", 500, 3, chatReply],
    ["google", 100, 2.2, googleReply],
    ["anthropic", null, 2.3, anthropicReply],
    ["anthropic", 50, 2.2, anthropicReply],
  ] as const)(
    "at %s, with a read price of %s, makes a call cost $%d",
    async (provider, cacheReadPrice, cost, reply) => {
      const settings = { ...prices, provider, cacheReadPrice };
      const { ask, calls, lastCall } = await service((response) => stream(response, ...reply), settings);
      await ask();
      expect(await lastCall()).toMatchObject({ inputTokens: 3000, cacheReadTokens: 2000, cost: expect.closeTo(cost) });
      expect(calls[0]?.body.includes('"cache_control":{"type":"ephemeral"}')).toBe(provider === "anthropic");
    },
  );
});

describe("a provider by name", () => {
  it("Anthropic", async () => {
    const events = [
      {
        type: "message_start",
        message: { id: "1", model: "m", usage: { input_tokens: 4, cache_read_input_tokens: 6 } },
      },
      { type: "content_block_start", index: 0, content_block: { type: "text", text: "" } },
      { type: "content_block_delta", index: 0, delta: { type: "text_delta", text: "Whole" } },
      { type: "content_block_stop", index: 0 },
      { type: "message_delta", delta: { stop_reason: "end_turn" }, usage: { output_tokens: 5 } },
      { type: "message_stop" },
    ];
    const overloaded = { type: "error", error: { type: "overloaded_error", message: "Overloaded" } };
    const model = "claude-sonnet-4-5";
    const { ask, test, calls, usage } = await service(
      (response, { number }) => stream(response, ...(number === 1 ? [...events.slice(0, 3), overloaded] : events)),
      { provider: "anthropic", model },
      { data: [{ id: model, max_input_tokens: 200_000 }] },
    );
    expect(await ask()).toBe("Whole");
    expect(calls[0]).toMatchObject({ url: { pathname: "/v1/messages" }, headers: { "x-api-key": KEY } });
    expect(await usage()).toMatchObject({ calls: 1, retries: 1 });
    expect(await test()).toMatchObject({ window: 200_000, windowSource: "server" });
  });

  it("Google", async () => {
    const reply = {
      candidates: [{ content: { role: "model", parts: [{ text: "Whole" }] }, finishReason: "STOP" }],
      usageMetadata: { promptTokenCount: 10, candidatesTokenCount: 5, thoughtsTokenCount: 70, totalTokenCount: 85 },
    };
    const models = [
      { name: "models/m", inputTokenLimit: 1_048_576, supportedGenerationMethods: ["generateContent"] },
      { name: "models/embedder", supportedGenerationMethods: ["embedContent"] },
    ];
    const { ask, calls, usage, tier } = await service(
      (response) => stream(response, reply),
      { provider: "google" },
      { models },
    );
    expect(await ask()).toBe("Whole");
    expect(calls[0]).toMatchObject({
      url: { pathname: "/v1/models/m:streamGenerateContent" },
      headers: { "x-goog-api-key": KEY },
    });
    expect(await usage()).toMatchObject({ inputTokens: 10, outputTokens: 75 });
    expect(await modelsOfServer(tier)).toEqual(["m"]);
  });

  it("Azure OpenAI, from the environment", async () => {
    const { ask, calls, server } = await service((response) => say(response, "Whole"));
    vi.stubEnv("STORMDESK_PROVIDER", "azure");
    vi.stubEnv("STORMDESK_FAST_MODEL", "our-deployment");
    await expect(ask()).rejects.toThrow("needs AZURE_BASE_URL");
    vi.stubEnv("AZURE_BASE_URL", `${server.url}/openai/v1`);
    vi.stubEnv("AZURE_API_KEY", "azure-key");
    expect(await ask()).toBe("Whole");
    expect(calls[0]).toMatchObject({
      url: { pathname: "/openai/v1/chat/completions" },
      headers: { "api-key": "azure-key" },
    });
    expect(JSON.stringify(calls)).not.toContain(KEY);
  });
});
