import { createOpenAI } from "@ai-sdk/openai";
import { APICallError, defaultSettingsMiddleware, streamText, wrapLanguageModel } from "ai";
import type { Prompt } from "#lib/domain/chat";
import type { Tokens } from "#lib/domain/money";
import type { Endpoint } from "./endpoint";
import { type Failure, failureOfNetwork, failureOfRefusal } from "./failure";
import { gateOf } from "./gate";
import type { Habits } from "./habits";
import { fetchWithKey } from "./transport";

export type Request = {
  endpoint: Endpoint;
  habits: Habits;
  name: string;
  prompt: Prompt;
  maxTokens: number;
  temperature: number;
  idleMs: number;
  signal?: AbortSignal;
  onText?(text: string): void;
};

/** With a failure, `text` is whatever had arrived. */
export type Response = {
  text: string;
  cutOff: boolean;
  reasoned: boolean;
  tokens: Tokens | null;
  failure: Failure | null;
};

// No tokenizer averages this many characters a token, so a longer reply means that the server ignores the cap.
const CHARACTERS_A_TOKEN = 8;
// A call that has heard nothing may be queued inside a busy server. It waits while others hear, up to this many timeouts.
const QUEUE_PATIENCE = 20;

// The SDK would print its remarks on each call's parameters to standard output, which belongs to results.
globalThis.AI_SDK_LOG_WARNINGS = false;

function openStream({ endpoint, habits, name, prompt, maxTokens, temperature }: Request, abortSignal: AbortSignal) {
  const provider = createOpenAI({ baseURL: endpoint.baseUrl, apiKey: "unused", fetch: fetchWithKey(endpoint.key) });
  const schema = habits.format === "json_schema" ? prompt.schema : null;
  const json = prompt.schema !== null && habits.format !== "text";
  // `Output.object` would parse the whole reply again for every token; the steps parse it once.
  const settings = json ? { responseFormat: { type: "json", name, schema: schema ?? undefined } as const } : {};
  return streamText({
    model: wrapLanguageModel({
      model: provider.chat(endpoint.model),
      middleware: defaultSettingsMiddleware({ settings }),
    }),
    instructions: prompt.instructions,
    prompt: prompt.input,
    temperature: habits.takesTemperature ? temperature : undefined,
    ...(habits.capParameter === "max_tokens"
      ? { maxOutputTokens: maxTokens }
      : { providerOptions: { openai: { maxCompletionTokens: maxTokens } } }),
    include: { rawChunks: true },
    maxRetries: 0,
    abortSignal,
    // Errors arrive in the stream as well.
    onError: () => {},
  }).stream;
}

function failureOf(error: unknown, key: string): Failure {
  if (!APICallError.isInstance(error)) {
    const body = JSON.stringify(error instanceof Error && "data" in error ? error.data : error);
    const isFrame = body?.includes('"message"');
    return isFrame ? failureOfRefusal({ status: 500, body, headers: {} }, key) : failureOfNetwork(error, key);
  }
  const { statusCode: status, responseBody: body = "", responseHeaders: headers = {} } = error;
  return status && status >= 300 ? failureOfRefusal({ status, body, headers }, key) : failureOfNetwork(error, key);
}

type RawChunk = { choices?: { delta?: { reasoning?: unknown; reasoning_content?: unknown } }[] } | undefined;

/** One streamed request, with no retry. It does not throw; a caller that aborts checks its own signal. */
export async function request(options: Request): Promise<Response> {
  const { endpoint, idleMs, signal } = options;
  const gate = gateOf(endpoint.baseUrl);
  const response: Response = { text: "", cutOff: false, reasoned: false, tokens: null, failure: null };
  const stop = new AbortController();
  const startedAt = Date.now();
  let heardAt = 0;
  let finished = false;

  const watch = setInterval(() => {
    const queued = !heardAt && Date.now() - startedAt < idleMs * QUEUE_PATIENCE;
    if (Date.now() - Math.max(startedAt, queued ? gate.heardAt : heardAt) < idleMs) return;
    response.failure ??= { kind: "silent", detail: `nothing for ${idleMs / 1000} s` };
    stop.abort();
  }, idleMs / 10);

  try {
    for await (const part of openStream(options, AbortSignal.any([stop.signal, ...(signal ? [signal] : [])]))) {
      if (part.type === "raw") {
        heardAt = gate.heardAt = Date.now();
        const delta = (part.rawValue as RawChunk)?.choices?.[0]?.delta;
        if (delta?.reasoning || delta?.reasoning_content) response.reasoned = true;
      } else if (part.type === "text-delta") {
        response.text += part.text;
        if (response.text.length > options.maxTokens * CHARACTERS_A_TOKEN) return { ...response, cutOff: true };
        options.onText?.(response.text);
      } else if (part.type === "error") response.failure ??= failureOf(part.error, endpoint.key);
      else if (part.type === "finish") {
        const { inputTokens, outputTokens = 0, outputTokenDetails } = part.totalUsage;
        if (inputTokens) response.tokens = { inputTokens, outputTokens };
        if (outputTokenDetails.reasoningTokens) response.reasoned = true;
        response.cutOff = part.finishReason === "length";
        finished = part.rawFinishReason !== undefined || response.tokens !== null;
      }
    }
  } catch (error) {
    response.failure ??= failureOf(error, endpoint.key);
  } finally {
    clearInterval(watch);
    if (!finished) stop.abort();
  }
  if (!finished) {
    response.failure ??= heardAt
      ? { kind: "server", detail: "the reply broke off" }
      : { kind: "address", detail: "its reply is not a stream of chat completions" };
  }
  return response;
}
