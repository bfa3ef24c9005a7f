import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import PQueue from "p-queue";
import { type FakePrompt, jobOf, play } from "./play";
import { strictSchemaFault } from "./strict-schema";

type Body = {
  model: string;
  messages: { role: string; content: string }[];
  stream?: boolean;
  stream_options?: { include_usage?: boolean };
  temperature?: number;
  reasoning_effort?: string;
  max_tokens?: number;
  max_completion_tokens?: number;
  response_format?: {
    type: string;
    json_schema?: { name?: string; strict?: boolean; schema: Record<string, unknown> };
  };
};

export type FakeRequest = FakePrompt & {
  /** Counts chat requests from 1. */
  number: number;
  body: Body;
  reAsk: boolean;
  /** Whether the start of the prompt was dropped. */
  truncated: boolean;
  startedAt: number;
  /** Set once a whole reply has been sent. */
  finishedAt?: number;
};

type ApiError = { message: string; type?: string; param?: string; code?: string | number; n_ctx?: number };
type Refusal = { status: number; error: ApiError; headers?: Record<string, string> };
type Stream = {
  text: string;
  /** Sent first, in `reasoning_content`; it counts against the cap. */
  reasoning?: string;
  /** What happens in place of a proper ending. `loop` repeats the text for ever, whatever the cap. */
  end?: "length" | "break" | "silence" | "loop" | "refusal" | ApiError;
};
export type FakeReply = string | Stream | Refusal;

export type FakeOptions = {
  /** Whose model list, routes and handling of a long prompt to imitate. Ollama cuts it silently. */
  flavour?: "openai" | "ollama" | "llama.cpp";
  key?: string;
  models?: string[];
  window?: number;
  /** Leaves the window out of what the server says about itself. */
  hidesWindow?: boolean;
  /** Serves one request at a time. */
  serial?: boolean;
  refuses?: ("json_schema" | "json_object" | "temperature" | "max_tokens")[];
  /** Before the first chunk, and between chunks. */
  delayMs?: number;
  chunkDelayMs?: number;
  chunkSize?: number;
  noUsage?: boolean;
  /** Replaces the usual reply, unless it gives undefined. It may wait, to hold a run at a step. */
  reply?(request: FakeRequest, usual: string): FakeReply | undefined | Promise<FakeReply | undefined>;
};

export type FakeOpenAi = {
  /** The base address, with /v1. */
  url: string;
  /** Turns the model writer on, against this server. */
  env: Record<string, string>;
  /** May be changed while it runs. */
  options: FakeOptions;
  requests: FakeRequest[];
  /** The Authorization header of every request to any route. */
  authorizations: (string | undefined)[];
  mostAtOnce: number;
  close(): Promise<void>;
};

const tokensOf = (text: string) => Math.ceil(text.length / 4);
const invalid = (message: string, more: Partial<ApiError> = {}): Refusal => ({
  status: 400,
  error: { message, type: "invalid_request_error", ...more },
});

function sendJson(response: ServerResponse, status: number, body: object, headers = {}): void {
  response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(body));
}

function refusalOf({ body, instructions, input }: FakeRequest, options: FakeOptions): Refusal | undefined {
  const { flavour = "openai", refuses = [], models = [], window = 0 } = options;
  const format = body.response_format;
  if (flavour !== "llama.cpp" && !models.includes(body.model)) {
    return { status: 404, error: { message: `The model '${body.model}' does not exist`, code: "model_not_found" } };
  }
  for (const param of ["max_tokens", "temperature"] as const) {
    if (refuses.includes(param) && param in body) return invalid("Unsupported parameter for this model.", { param });
  }
  if (refuses.some((type) => type === format?.type))
    return invalid(`'response_format.type' cannot be '${format?.type}'`);
  if (format?.type === "json_object" && !/json/i.test(instructions + input))
    return invalid("'messages' must contain 'json'");
  const fault = format?.json_schema && strictSchemaFault(format.json_schema);
  // A real server would answer 400, and the client would ask for less. Here a bad schema has to fail the test.
  if (fault) return { ...invalid(`Invalid schema: ${fault}`), status: 406 };

  const size = tokensOf(instructions + input);
  if (flavour === "llama.cpp" && size > window) {
    return invalid("request exceeds the available context size", {
      code: 400,
      type: "exceed_context_size_error",
      n_ctx: window,
    });
  }
  if (flavour === "openai" && size + (body.max_tokens ?? body.max_completion_tokens ?? 0) > window) {
    return invalid(`This model's maximum context length is ${window} tokens.`, { code: "context_length_exceeded" });
  }
}

async function stream(
  response: ServerResponse,
  request: FakeRequest,
  reply: Stream,
  options: FakeOptions,
): Promise<void> {
  const { body } = request;
  const { chunkSize = 24, chunkDelayMs = 0, window = 0 } = options;
  const frame = (fields: object) =>
    response.write(
      `data: ${JSON.stringify({ id: "chatcmpl-1", object: "chat.completion.chunk", model: body.model, ...fields })}\n\n`,
    );
  const delta = (fields: object, finish: string | null = null) =>
    frame({ choices: [{ index: 0, delta: fields, finish_reason: finish }], usage: null });

  const cap = body.max_tokens ?? (options.flavour === "ollama" ? undefined : body.max_completion_tokens);
  const thought = tokensOf(reply.reasoning ?? "");
  const text = reply.text.slice(0, cap === undefined ? undefined : Math.max(0, cap - thought) * 4);
  response.writeHead(200, { "content-type": "text/event-stream" });
  delta({ role: "assistant", content: "" });
  if (reply.reasoning) delta({ reasoning_content: reply.reasoning });
  do {
    for (let at = 0; at < text.length && !response.destroyed; at += chunkSize) {
      delta({ [reply.end === "refusal" ? "refusal" : "content"]: text.slice(at, at + chunkSize) });
      if (chunkDelayMs) await sleep(chunkDelayMs);
    }
    if (reply.end === "loop") await sleep(1);
  } while (reply.end === "loop" && !response.destroyed);

  if (response.destroyed) return;
  if (reply.end === "silence") return void (await once(response, "close"));
  if (reply.end === "break") return void response.socket?.end();
  if (typeof reply.end === "object") frame({ error: reply.end });
  else {
    delta({}, reply.end === "length" || text !== reply.text ? "length" : "stop");
    const read = request.truncated ? window / 2 + 3 : tokensOf(request.instructions + request.input);
    const usage = { prompt_tokens: read, completion_tokens: tokensOf(text) + thought };
    if (body.stream_options?.include_usage && !options.noUsage) frame({ choices: [], usage });
    request.finishedAt = Date.now();
  }
  response.end("data: [DONE]\n\n");
}

function sendWhole(response: ServerResponse, request: FakeRequest, content: string): void {
  const choices = [{ index: 0, message: { role: "assistant", content }, finish_reason: "stop" }];
  const usage = { prompt_tokens: tokensOf(request.instructions + request.input), completion_tokens: tokensOf(content) };
  request.finishedAt = Date.now();
  sendJson(response, 200, { id: "chatcmpl-1", object: "chat.completion", model: request.body.model, choices, usage });
}

function describe(
  path: string,
  { flavour = "openai", models = [], hidesWindow, serial, ...options }: FakeOptions,
): object | null {
  const window = hidesWindow ? undefined : options.window;
  if (path === "/v1/models") {
    const owner = { openai: "system", ollama: "library", "llama.cpp": "llamacpp" }[flavour];
    const ids = flavour === "llama.cpp" ? ["/models/model.gguf"] : models;
    const size = flavour === "openai" ? window : undefined;
    return { object: "list", data: ids.map((id) => ({ id, object: "model", owned_by: owner, context_length: size })) };
  }
  if (path === "/props" && flavour === "llama.cpp") {
    return { default_generation_settings: { n_ctx: window }, total_slots: serial ? 1 : 4 };
  }
  if (path !== "/api/ps" || flavour !== "ollama") return null;
  return { models: window ? models.map((name) => ({ name, context_length: window })) : [] };
}

/** An OpenAI-compatible server on a free loopback port. It streams over HTTP and plays every step of a run. */
export async function startFakeOpenAi(given: FakeOptions = {}): Promise<FakeOpenAi> {
  const options = { models: ["fake-fast", "fake-strong"], window: 128_000, ...given };
  const queue = new PQueue(options.serial ? { concurrency: 1 } : {});

  async function chat(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const body = (await json(incoming)) as Body;
    const [instructions = "", input = ""] = body.messages.map(({ content }) => content);
    const truncated = options.flavour === "ollama" && tokensOf(instructions + input) > options.window;
    const reAsk = input.includes("Your last reply could not be used");
    const number = fake.requests.length + 1;
    const request: FakeRequest = {
      job: jobOf(instructions),
      instructions,
      input,
      body,
      number,
      reAsk,
      truncated,
      startedAt: Date.now(),
    };
    fake.requests.push(request);
    fake.mostAtOnce = Math.max(fake.mostAtOnce, queue.size + queue.pending + 1);

    await queue.add(async () => {
      const usual = truncated ? "I am not sure what you are asking." : play(request);
      const reply = refusalOf(request, options) ?? (await options.reply?.(request, usual)) ?? usual;
      if (typeof reply === "object" && "status" in reply)
        return sendJson(response, reply.status, { error: reply.error }, reply.headers);
      if (options.delayMs) await sleep(options.delayMs);
      const whole = typeof reply === "string" ? { text: reply } : reply;
      if (body.stream) await stream(response, request, whole, options);
      else sendWhole(response, request, whole.text);
    });
  }

  const server = createServer((incoming, response) => {
    const { authorization } = incoming.headers;
    fake.authorizations.push(authorization);
    if (options.key && authorization !== `Bearer ${options.key}`) {
      const message = `Incorrect API key provided: ${authorization?.slice(7) ?? ""}`;
      return sendJson(response, 401, { error: { message, code: "invalid_api_key" } });
    }
    if (incoming.method === "POST" && incoming.url === "/v1/chat/completions") {
      return void chat(incoming, response).catch((error) => response.destroy(error));
    }
    const description = describe(incoming.url ?? "", options);
    sendJson(response, description ? 200 : 404, description ?? { error: { message: "Not found" } });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  const [fast = "", strong = fast] = options.models;
  const fake: FakeOpenAi = {
    url,
    env: {
      OPENAI_BASE_URL: url,
      OPENAI_API_KEY: options.key ?? "fake-key",
      STORMDESK_FAST_MODEL: fast,
      STORMDESK_STRONG_MODEL: strong,
    },
    options,
    requests: [],
    authorizations: [],
    mostAtOnce: 0,
    async close() {
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };
  return fake;
}
