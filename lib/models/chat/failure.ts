import { z } from "zod";
import { PROVIDERS } from "#lib/domain/models/model-settings";
import { Problem } from "#lib/domain/problem";
import { CONNECTION_BROKE, networkCause, retryAfterMs } from "#lib/http/request";
import type { Endpoint } from "./endpoint";

export type Parameter = "response_format" | "temperature" | "max_tokens" | "reasoning_effort" | "stream";

/** Why a request brought no reply, sorted by what can be done about it. `detail` never holds the key. */
export type Failure = {
  detail: string;
  /** Set if a simpler request might be taken, with what the refusal seems to be about. */
  refused?: { parameter: Parameter | null; most: number | null };
} & (
  | { kind: "key" | "quota" | "model" | "address" | "rejected" | "unreachable" | "server" | "silent" }
  | { kind: "filtered" | "bad-json" }
  | { kind: "rate"; waitMs: number | null }
  | { kind: "too-long"; limit: number | null }
);

export type Refusal = { status: number; body: string; headers: Record<string, string | undefined> };

const errorSchema = z.object({
  message: z.string().catch(""),
  type: z.string().catch(""),
  param: z.string().catch(""),
  code: z.coerce.string().catch(""),
  n_ctx: z.number().nullable().catch(null),
  /** OpenRouter's own reason, and the words of the provider behind it. */
  metadata: z.object({ raw: z.string().catch(""), reason: z.string().catch("") }).catch({ raw: "", reason: "" }),
});

function errorIn(body: string): z.infer<typeof errorSchema> {
  try {
    // Gemini puts its error in a list.
    const [value] = [JSON.parse(body)].flat();
    const error = value.error ?? value;
    const parsed = errorSchema.parse(typeof error === "string" ? { message: error } : error);
    const { raw } = parsed.metadata;
    return raw ? { ...parsed, message: `${parsed.message}: ${errorIn(raw).message}` } : parsed;
  } catch {
    return errorSchema.parse({ message: body.trimStart().startsWith("<") ? "" : body });
  }
}

/** Servers echo a wrong key in their errors, whole or with its middle starred. */
export function redact(text: string, key: string): string {
  return (key.length >= 6 ? text.replaceAll(key, "[key]") : text).replace(/[\w-]+\*{3,}[\w-]*/g, "[key]");
}

const QUOTA = /insufficient_quota|credit[_ ]balance|(?:spend|usage)_limit_exceeded/;
const TOO_LONG = /context[ _](?:length|size|window)|(?:prompt|input) is too long|too many tokens|input token count/i;
const STATED_LIMIT = /(?:maximum context length is|Limit|context length of only) (\d+)/;
const STATED_MOST = /(?:at most|less than or equal to|max_tokens: \d+ >) `?(\d+)/;
const PARAMETERS: [Parameter, RegExp][] = [
  ["max_tokens", /max_(?:completion_)?tokens/],
  ["reasoning_effort", /reasoning[_. ]effort|think value/i],
  ["temperature", /temperature/i],
  ["response_format", /response_format|json_schema|json_object|structured output|grammar/i],
  ["stream", /\bstream(?:_options)?\b/],
];

export function failureOfRefusal({ status, body, headers }: Refusal, key: string): Failure {
  const error = errorIn(body.slice(0, 20_000));
  const said = redact(error.message, key).replace(/\s+/g, " ").trim().slice(0, 300);
  const detail = said ? `HTTP ${status}: ${said}` : `HTTP ${status}`;
  const words = `${error.type} ${error.code} ${error.message} ${error.metadata.reason}`;
  const waitMs = retryAfterMs(headers);

  // OpenRouter sets credit aside for the calls under way, and has it back when they end.
  if (status === 402 && (waitMs !== null || /in[_-]flight/.test(words))) return { kind: "rate", detail, waitMs };
  if (status === 402 || QUOTA.test(words)) return { kind: "quota", detail };
  if (status === 401 || /API key (?:not valid|expired)/.test(words)) return { kind: "key", detail };
  // A 429 counts tokens by the minute, and waiting helps unless this one request is over the minute's limit.
  if (status === 413 || /request too large/i.test(words) || (status !== 429 && TOO_LONG.test(words))) {
    return { kind: "too-long", detail, limit: error.n_ctx ?? (Number(STATED_LIMIT.exec(words)?.[1]) || null) };
  }
  if (status === 429 || (status === 503 && waitMs !== null)) return { kind: "rate", detail, waitMs };
  if (error.code === "json_validate_failed") return { kind: "bad-json", detail };
  if (error.code === "content_filter") return { kind: "filtered", detail };
  const parameter = PARAMETERS.find(([, pattern]) => pattern.test(error.param || error.message))?.[0] ?? null;
  const most = Number(STATED_MOST.exec(error.message)?.[1]) || null;
  const failing = status >= 500 || status === 408 || status === 409;
  const simpler = status === 400 || status === 422 || (parameter !== null && !(failing && parameter === "stream"));
  const refused = simpler ? { parameter, most } : undefined;
  if (failing) return { kind: "server", detail, refused };
  if (!parameter && /\b(?:model(?:_not_found)?|deployment)s?\b/i.test(words)) return { kind: "model", detail, refused };
  if (status === 403) return { kind: "key", detail };
  return { kind: status < 400 || status === 404 || status === 405 ? "address" : "rejected", detail, refused };
}

export function failureOfNetwork(error: unknown, key: string): Failure {
  const detail = redact(networkCause(error), key).slice(0, 300);
  // A connection that was made and then dropped says nothing against the address.
  return { kind: detail === CONNECTION_BROKE ? "server" : "unreachable", detail };
}

export function problemOf(
  { kind, detail }: Failure,
  endpoint: Pick<Endpoint, "provider" | "baseUrl" | "model" | "key" | "names">,
): Problem {
  const { baseUrl, model, key, names } = endpoint;
  const { name, ending } = PROVIDERS[endpoint.provider];
  const [what, remedy] = {
    key: [key ? "refused the key" : "needs a key", `Check ${names.key}.`],
    quota: ["says that the account is out of credit or over its limit", "Add credit, or choose another server."],
    model: [`does not offer the model "${model}"`, `Check ${names.model}.`],
    address: [`has no ${name} API`, `Check ${names.baseUrl}; it usually ends in ${ending}.`],
    unreachable: ["cannot be reached", `Start the server, or check ${names.baseUrl}.`],
    rejected: ["refused the request", `Check ${names.model}.`],
    filtered: ["withheld its reply", "Change the topic or the sources, or choose another model."],
    "bad-json": [`keeps getting faulty JSON from "${model}"`, "Try again, or choose another model."],
    server: ["keeps failing", "Try again when it has recovered."],
    silent: ["went silent", "If it is only slow, raise the idle timeout in Settings."],
    rate: ["is limiting requests", "Try again later, or allow fewer calls at once in Settings."],
    "too-long": [`has too small a context window for "${model}"`, "Give it a larger one, or choose another model."],
  }[kind];
  return new Problem(
    kind === "filtered" ? "bad-reply" : "unavailable",
    `${baseUrl} ${what} (${detail.replace(/\.$/, "")}). ${remedy}`,
  );
}
