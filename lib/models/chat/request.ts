import { createOpenAI } from "@ai-sdk/openai";
import { APICallError } from "ai";
import { z } from "zod";
import type { Prompt } from "#lib/domain/models/chat";
import type { Tokens } from "#lib/domain/models/money";
import type { ProviderCapabilities } from "./capabilities";
import type { Endpoint } from "./endpoint";
import { type Failure, failureOfNetwork, failureOfRefusal } from "./failure";
import { gateOf } from "./gate";
import { fetchWithKey } from "./transport";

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
  tokens: Tokens | null;
  failure: Failure | null;
};

// No tokenizer averages this many characters a token, so a longer reply means that the server ignores the cap.
const CHARACTERS_A_TOKEN = 8;
// A call that has heard nothing may be queued inside a busy server. It waits while others hear, up to this many timeouts.
const QUEUE_PATIENCE = 20;

const LOOP = { length: 160, times: 4 };

/** Prose that goes round in circles is stopped before its cap. JSON is left to end, since its lists are bounded. */
function runsOn(text: string, added: string, { maxTokens, prompt }: Request): boolean {
  if (text.length > maxTokens * CHARACTERS_A_TOKEN) return true;
  const due = text.length % LOOP.length < added.length && text.length >= LOOP.length * LOOP.times;
  return due && prompt.schema === null && text.split(text.slice(-LOOP.length)).length > LOOP.times;
}

// The model is called directly: `streamText` takes three times the CPU a token, which fifty runs at once would feel.
async function openStream(
  { endpoint, capabilities, name, prompt, maxTokens, temperature }: Request,
  abortSignal: AbortSignal,
) {
  const provider = createOpenAI({ baseURL: endpoint.baseUrl, apiKey: "unused", fetch: fetchWithKey(endpoint.key) });
  const schema = capabilities.format === "json_schema" ? prompt.schema : null;
  const json = prompt.schema !== null && capabilities.format !== "text";
  const { stream } = await provider.chat(endpoint.model).doStream({
    prompt: [
      { role: "system", content: prompt.instructions },
      { role: "user", content: [{ type: "text", text: prompt.input }] },
    ],
    responseFormat: json ? { type: "json", name, schema: schema ?? undefined } : undefined,
    temperature: capabilities.takesTemperature ? temperature : undefined,
    maxOutputTokens: capabilities.capParameter === "max_tokens" ? maxTokens : undefined,
    providerOptions: {
      openai: {
        maxCompletionTokens: capabilities.capParameter === "max_tokens" ? undefined : maxTokens,
        reasoningEffort: capabilities.effort === "off" ? "none" : undefined,
      },
    },
    includeRawChunks: true,
    abortSignal,
  });
  return stream;
}

function failureOf(error: unknown, key: string): Failure {
  if (!APICallError.isInstance(error)) {
    const frame = z.object({ data: z.looseObject({}) }).safeParse(error).data?.data;
    return frame
      ? failureOfRefusal({ status: 500, body: JSON.stringify(frame), headers: {} }, key)
      : failureOfNetwork(error, key);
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
    for await (const part of await openStream(options, AbortSignal.any([stop.signal, ...(signal ? [signal] : [])]))) {
      if (part.type === "raw") {
        heardAt = gate.heardAt = Date.now();
        const delta = (part.rawValue as RawChunk)?.choices?.[0]?.delta;
        if (delta?.reasoning || delta?.reasoning_content) response.reasoned = true;
      } else if (part.type === "text-delta") {
        response.text += part.delta;
        if (runsOn(response.text, part.delta, options)) return { ...response, cutOff: true };
        options.onText?.(response.text);
      } else if (part.type === "error") response.failure ??= failureOf(part.error, endpoint.key);
      else if (part.type === "finish") {
        const { inputTokens: input, outputTokens: output } = part.usage;
        if (input.total) response.tokens = { inputTokens: input.total, outputTokens: output.total ?? 0 };
        if (output.reasoning) response.reasoned = true;
        response.cutOff = part.finishReason.unified === "length";
        finished = part.finishReason.raw !== undefined || response.tokens !== null;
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
