import { z } from "zod";
import { messageOf, Problem } from "#lib/domain/problem";
import { retryAfterMs } from "#lib/http/request";
import type { Endpoint } from "./endpoint";

export type Parameter = "response_format" | "temperature" | "max_tokens" | "reasoning_effort";

/** Why a request brought no reply, sorted by what can be done about it. `detail` never holds the key. */
export type Failure = { detail: string } & (
  | { kind: "key" | "quota" | "model" | "address" | "rejected" | "unreachable" | "server" | "silent" }
  | { kind: "rate"; waitMs: number | null }
  | { kind: "too-long"; limit: number | null }
  | { kind: "parameter"; parameter: Parameter; most: number | null }
);

export type Refusal = { status: number; body: string; headers: Record<string, string | undefined> };

const errorSchema = z.object({
  message: z.string().catch(""),
  type: z.string().catch(""),
  param: z.string().catch(""),
  code: z.coerce.string().catch(""),
  n_ctx: z.number().nullable().catch(null),
});

function errorIn(body: string): z.infer<typeof errorSchema> {
  try {
    const value = JSON.parse(body);
    const error = value.error ?? value;
    return errorSchema.parse(typeof error === "string" ? { message: error } : error);
  } catch {
    return errorSchema.parse({ message: body.trimStart().startsWith("<") ? "" : body });
  }
}

/** Servers echo a wrong key in their errors, whole or with its middle starred. */
export function redact(text: string, key: string): string {
  return (key.length >= 6 ? text.replaceAll(key, "[key]") : text).replace(/[\w-]+\*{3,}[\w-]*/g, "[key]");
}

const QUOTA = /insufficient_quota|credit_balance|(?:spend|usage)_limit_exceeded/;
const TOO_LONG = /context[ _](?:length|size|window)|request too large|prompt is too long|too many tokens/i;
const STATED_LIMIT = /(?:maximum context length is|Limit|context length of only) (\d+)/;
const STATED_MOST = /(?:at most|less than or equal to) `?(\d+)/;
const PARAMETERS: [Parameter, RegExp][] = [
  ["max_tokens", /max_(?:completion_)?tokens/],
  ["reasoning_effort", /reasoning[_. ]effort|think value/i],
  ["temperature", /temperature/i],
  ["response_format", /response_format|json_schema|json_object|structured output|grammar/i],
];

export function failureOfRefusal({ status, body, headers }: Refusal, key: string): Failure {
  const error = errorIn(body.slice(0, 20_000));
  const said = redact(error.message, key).replace(/\s+/g, " ").trim().slice(0, 300);
  const detail = said ? `HTTP ${status}: ${said}` : `HTTP ${status}`;
  const words = `${error.type} ${error.code} ${error.message}`;

  if (status === 402 || QUOTA.test(words)) return { kind: "quota", detail };
  if (status === 401) return { kind: "key", detail };
  if (status === 413 || TOO_LONG.test(words)) {
    return { kind: "too-long", detail, limit: error.n_ctx ?? (Number(STATED_LIMIT.exec(words)?.[1]) || null) };
  }
  const waitMs = retryAfterMs(headers);
  if (status === 429 || (status === 503 && waitMs !== null)) return { kind: "rate", detail, waitMs };
  const refused = PARAMETERS.find(([, pattern]) => pattern.test(error.param || error.message));
  const most = Number(STATED_MOST.exec(error.message)?.[1]) || null;
  if (refused) return { kind: "parameter", detail, parameter: refused[0], most };
  if (status >= 500 || status === 408 || status === 409) return { kind: "server", detail };
  if (/\bmodel(?:_not_found)?\b/i.test(words)) return { kind: "model", detail };
  if (status === 403) return { kind: "key", detail };
  return { kind: status < 400 || status === 404 || status === 405 ? "address" : "rejected", detail };
}

export function failureOfNetwork(error: unknown, key: string): Failure {
  let cause = error;
  while (cause instanceof Error && cause.cause) cause = cause.cause;
  const code = z.object({ code: z.string() }).safeParse(cause).data?.code;
  const detail = redact(code ?? messageOf(cause), key).slice(0, 300);
  // A connection that was made and then dropped says nothing against the address.
  return { kind: code === "UND_ERR_SOCKET" || code === "ECONNRESET" ? "server" : "unreachable", detail };
}

export function problemOf(
  { kind, detail }: Failure,
  endpoint: Pick<Endpoint, "baseUrl" | "model" | "key" | "names">,
): Problem {
  const { baseUrl, model, key, names } = endpoint;
  const [what, remedy] = {
    key: [key ? "refused the key" : "needs a key", `Check ${names.key}.`],
    quota: ["says that the account is out of credit or over its limit", "Add credit, or choose another server."],
    model: [`does not offer the model "${model}"`, `Check ${names.model}.`],
    address: ["is not an OpenAI-compatible API", `Check ${names.baseUrl}; it usually ends in /v1.`],
    unreachable: ["cannot be reached", `Start the server, or check ${names.baseUrl}.`],
    rejected: ["refused the request", `Check ${names.model}.`],
    parameter: ["refused the request", `Check ${names.model}.`],
    server: ["keeps failing", "Try again when it has recovered."],
    silent: ["went silent", "If it is only slow, raise the idle timeout in Settings."],
    rate: ["is limiting requests", "Try again later, or allow fewer calls at once in Settings."],
    "too-long": [`has too small a context window for "${model}"`, "Give it a larger one, or choose another model."],
  }[kind];
  return new Problem("unavailable", `${baseUrl} ${what} (${detail.replace(/\.$/, "")}). ${remedy}`);
}
