import { APICallError } from "ai";
import { z } from "zod";
import type { Prompt } from "#lib/domain/models/chat";
import type { CacheTokens, Tokens } from "#lib/domain/models/money";
import type { ProviderCapabilities } from "./capabilities";
import type { Endpoint } from "./endpoint";
import { type Failure, failureOfNetwork, failureOfRefusal } from "./failure";
import { gateOf } from "./gate";
import { type LanguageModel, languageModel } from "./language-model";
import { fetchWithKey, listening } from "./transport";

export type Request = {
  endpoint: Endpoint;
  capabilities: ProviderCapabilities;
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
  /** The thinking that came apart from the text. It is billed too. */
  thinking: string;
  tokens: (Tokens & CacheTokens) | null;
  failure: Failure | null;
};

// No tokenizer averages this many characters a token, so a longer reply means that the server ignores the cap.
const CHARACTERS_A_TOKEN = 8;
// A call that has heard nothing may be queued inside a busy server. It waits while others hear, up to this many timeouts.
const QUEUE_PATIENCE = 20;

// A reply that is not streamed is silent until it is whole.
const UNSTREAMED_PATIENCE = 5;

/** Anthropic caches only what is marked. The others find a shared beginning by themselves. */
const CACHE_UP_TO_HERE = { anthropic: { cacheControl: { type: "ephemeral" } } };

const LOOP = { length: 160, times: 4 };

/** Prose that goes round in circles is stopped before its cap. JSON is left to end, since its lists are bounded. */
function runsOn(text: string, added: string, { maxTokens, prompt }: Request): boolean {
  if (text.length > maxTokens * CHARACTERS_A_TOKEN) return true;
  const due = text.length % LOOP.length < added.length && text.length >= LOOP.length * LOOP.times;
  return due && prompt.schema === null && text.split(text.slice(-LOOP.length)).length > LOOP.times;
}

function withoutBounds(schema: object): object {
  const isBound = (key: string, value: unknown) =>
    key === "enum" ? Array.isArray(value) : /^m(?:in|ax)(?:Items|Length|imum)$/.test(key) && typeof value === "number";
  return JSON.parse(JSON.stringify(schema, (key, value) => (isBound(key, value) ? undefined : value)));
}

function callOptions({
  endpoint,
  capabilities,
  name,
  prompt,
  maxTokens,
  temperature,
}: Request): Parameters<LanguageModel["doStream"]>[0] {
  const { format } = capabilities;
  const strict = format === "json_schema" ? prompt.schema : null;
  const schema = prompt.schema && format === "loose_schema" ? withoutBounds(prompt.schema) : strict;
  const otherCap = capabilities.capParameter !== "max_tokens" && ["openai", "azure"].includes(endpoint.provider);
  return {
    prompt: [
      { role: "system", content: prompt.instructions, providerOptions: CACHE_UP_TO_HERE },
      { role: "user", content: [{ type: "text", text: prompt.input }] },
    ],
    responseFormat:
      prompt.schema && format !== "text" ? { type: "json", name, schema: schema ?? undefined } : undefined,
    temperature: capabilities.takesTemperature ? temperature : undefined,
    maxOutputTokens: otherCap ? undefined : maxTokens,
    providerOptions: {
      openai: {
        maxCompletionTokens: otherCap ? maxTokens : undefined,
        reasoningEffort: capabilities.effort === "off" ? "none" : undefined,
      },
    },
    includeRawChunks: true,
  };
}

function failureOf(error: unknown, key: string): Failure {
  if (APICallError.isInstance(error)) {
    const { statusCode: status, responseBody: body = "", responseHeaders: headers = {} } = error;
    if (status && status >= 300) return failureOfRefusal({ status, body, headers }, key);
    const unreadable = status && /JSON/.test(error.message);
    return unreadable
      ? { kind: "address", detail: "its reply is not a chat completion" }
      : failureOfNetwork(error, key);
  }
  const frame =
    z.object({ data: z.looseObject({}) }).safeParse(error).data?.data ?? (error instanceof Error ? null : error);
  if (!frame) return failureOfNetwork(error, key);
  // An error inside a stream has no status, but some services give one as its code.
  const status = z.object({ code: z.int().min(400).max(599) }).safeParse(frame).data?.code ?? 500;
  return failureOfRefusal({ status, body: JSON.stringify(frame), headers: {} }, key);
}

type Finish = Pick<Awaited<ReturnType<LanguageModel["doGenerate"]>>, "finishReason" | "usage">;

/** A reply is whole only if it ended normally. One that met its cap is marked, and any other ending is a failure. */
function finish(response: Response, { finishReason: { unified, raw }, usage }: Finish): void {
  const inputTokens = usage.inputTokens.total;
  if (inputTokens) {
    // Gemini's compatible endpoint counts thinking in the total alone.
    const [stated, rest] = [usage.outputTokens.total ?? 0, Number(usage.raw?.total_tokens ?? 0) - inputTokens];
    const { cacheRead: cacheReadTokens, cacheWrite: cacheWriteTokens } = usage.inputTokens;
    response.tokens = { inputTokens, outputTokens: Math.max(stated, rest), cacheReadTokens, cacheWriteTokens };
    response.reasoned ||= rest > stated;
  }
  response.reasoned ||= Boolean(usage.outputTokens.reasoning);
  response.cutOff = unified === "length" || raw === "model_length";
  if (unified === "stop" || response.cutOff || /^(?:eos|eos_token|end_turn|stop|stop_sequence)$/i.test(raw ?? ""))
    return;
  response.failure ??=
    unified === "content-filter"
      ? { kind: "filtered", detail: "its content filter stopped it" }
      : { kind: "server", detail: raw ? `the reply ended with "${raw.slice(0, 60)}"` : "the reply broke off" };
}

type RawChunk = { choices?: { delta?: { reasoning?: unknown; reasoning_content?: unknown } }[] } | undefined;

/** One request, with no retry. It does not throw; a caller that aborts checks its own signal. */
export async function request(options: Request): Promise<Response> {
  const { endpoint, capabilities, signal } = options;
  const idleMs = options.idleMs * (capabilities.streams ? 1 : UNSTREAMED_PATIENCE);
  const gate = gateOf(endpoint.baseUrl);
  const response: Response = { text: "", thinking: "", cutOff: false, reasoned: false, tokens: null, failure: null };
  const stop = new AbortController();
  const startedAt = Date.now();
  let heardAt = 0;
  let chunks = 0;
  let ending: Finish | undefined;

  const watch = setInterval(() => {
    // Keep-alives and thinking are signs of life, but not for ever.
    const patient = response.text !== "" || Date.now() - startedAt < options.idleMs * QUEUE_PATIENCE;
    if (patient && Date.now() - Math.max(startedAt, heardAt || gate.heardAt) < idleMs) return;
    response.failure ??= { kind: "silent", detail: `nothing for ${idleMs / 1000} s` };
    stop.abort();
  }, idleMs / 10);
  const hear = () => {
    heardAt = gate.heardAt = Date.now();
  };

  try {
    const model = await languageModel(endpoint, listening(fetchWithKey(endpoint), hear));
    const call = { ...callOptions(options), abortSignal: AbortSignal.any([stop.signal, ...(signal ? [signal] : [])]) };
    if (!capabilities.streams) {
      const { content, ...whole } = await model.doGenerate(call);
      response.text = content.map((part) => (part.type === "text" ? part.text : "")).join("");
      finish(response, whole);
      return response;
    }
    // The model is called directly: `streamText` takes three times the CPU a token, which fifty runs at once would feel.
    for await (const part of (await model.doStream(call)).stream) {
      if (part.type === "raw") {
        chunks++;
        const delta = (part.rawValue as RawChunk)?.choices?.[0]?.delta;
        response.thinking += delta?.reasoning || delta?.reasoning_content || "";
      } else if (part.type === "reasoning-delta") response.thinking += part.delta;
      else if (part.type === "text-delta") {
        response.text += part.delta;
        response.cutOff = runsOn(response.text, part.delta, options);
        if (response.cutOff) break;
        options.onText?.(response.text);
      } else if (part.type === "error") response.failure ??= failureOf(part.error, endpoint.key);
      else if (part.type === "finish") ending = part;
    }
    if (!chunks) response.failure ??= { kind: "address", detail: "its reply is not a stream of chat completions" };
    if (ending) finish(response, ending);
    else if (!response.cutOff) response.failure ??= { kind: "server", detail: "the reply broke off" };
  } catch (error) {
    response.failure ??= failureOf(error, endpoint.key);
  } finally {
    clearInterval(watch);
    if (!ending) stop.abort();
  }
  return { ...response, reasoned: response.reasoned || response.thinking !== "" };
}
