import { z } from "zod";
import { type ModelTest, OPENAI_URL } from "#lib/domain/models/model-settings";
import type { Endpoint } from "./endpoint";
import { type Failure, failureOfNetwork, failureOfRefusal } from "./failure";
import { fetchWithKey } from "./transport";

type Address = Pick<Endpoint, "provider" | "baseUrl" | "key">;
export type Limits = Pick<ModelTest, "server" | "window" | "windowSource" | "concurrency"> & {
  idleMs: number;
  /** Such a server may cut a long prompt without saying so. */
  local: boolean;
};

const LOOKUP_MS = 10_000;
// Ollama's default, and so the safe guess for it and its like until they say.
const LOCAL_WINDOW = 4096;
// Others refuse a prompt that is too long, or are caught cutting it, and that corrects the guess.
const HOSTED_WINDOW = 32_768;
const OPENAI_WINDOW = 128_000;
const MANY_AT_ONCE = 128;
const LOCAL_HOST =
  /^(?:[^.]+|.+\.(?:local|localhost|internal|lan)|(?:127|10|192\.168|172\.(?:1[6-9]|2\d|3[01]))\.[\d.]+)$/;

const size = z.int().positive().optional().catch(undefined);
const listedSchema = z.object({
  id: z.string(),
  owned_by: z.string().catch(""),
  context_length: size,
  context_window: size,
  max_model_len: size,
  max_input_tokens: size,
});
export type Listed = z.infer<typeof listedSchema>;

async function get<Value>(
  url: string,
  address: Address,
  schema: z.ZodType<Value>,
): Promise<{ value: Value } | Failure> {
  const { provider, key } = address;
  const headers = provider === "anthropic" ? { "anthropic-version": "2023-06-01" } : undefined;
  try {
    const response = await fetchWithKey(address)(url, { headers, signal: AbortSignal.timeout(LOOKUP_MS) });
    const body = await response.text();
    if (!response.ok) return failureOfRefusal({ status: response.status, body, headers: {} }, key);
    return { value: schema.parse(JSON.parse(body)) };
  } catch (error) {
    const unreadable = error instanceof SyntaxError || error instanceof z.ZodError;
    return unreadable ? { kind: "address", detail: "its reply is not a list of models" } : failureOfNetwork(error, key);
  }
}

const listSchema = z.object({ data: z.array(listedSchema).nullable() }).transform(({ data }) => data ?? []);
const googleListSchema = z
  .object({
    models: z.array(
      z.object({
        name: z.string(),
        inputTokenLimit: size,
        supportedGenerationMethods: z.array(z.string()).default([]),
      }),
    ),
  })
  .transform(({ models }) =>
    models
      .filter(({ supportedGenerationMethods }) => supportedGenerationMethods.includes("generateContent"))
      .map(({ name, inputTokenLimit }) => ({
        id: name.replace(/^models\//, ""),
        owned_by: "",
        max_input_tokens: inputTokenLimit,
      })),
  );

export async function listModels(address: Address): Promise<{ value: Listed[] } | Failure> {
  const { provider, baseUrl } = address;
  // Azure lists the models that could be deployed, but is called by the name of a deployment.
  if (provider === "azure") return { value: [] };
  if (provider === "google") return get(`${baseUrl}/models?pageSize=1000`, address, googleListSchema);
  return get(`${baseUrl}/models${provider === "anthropic" ? "?limit=1000" : ""}`, address, listSchema);
}

export function isModel(id: string, model: string): boolean {
  return id === model || id === `${model}:latest`;
}

/** Local servers tell the window in force only on routes of their own, beside /v1. */
async function askServer(
  endpoint: Endpoint,
  listed: Listed[],
): Promise<{ server: string; window?: number; concurrency?: number } | null> {
  const { baseUrl, model } = endpoint;
  const native = async <Value>(path: string, schema: z.ZodType<Value>) => {
    const reply = await get(baseUrl.replace(/\/v1$/, "") + path, endpoint, schema);
    return "value" in reply ? reply.value : undefined;
  };
  const owners = new Set(listed.map(({ owned_by }) => owned_by));
  if (owners.has("llamacpp")) {
    const settings = z.object({ n_ctx: size });
    const props = await native("/props", z.object({ default_generation_settings: settings, total_slots: size }));
    const window = props?.default_generation_settings.n_ctx;
    return { server: "llama.cpp", window, concurrency: props?.total_slots ?? 1 };
  }
  if (owners.has("library") || new URL(baseUrl).port === "11434") {
    const models = z.array(z.object({ name: z.string(), context_length: size }));
    const loaded = (await native("/api/ps", z.object({ models })))?.models.find(({ name }) => isModel(name, model));
    return { server: "Ollama", window: loaded?.context_length, concurrency: 1 };
  }
  if (owners.has("organization_owner")) {
    const data = z.array(z.object({ id: z.string(), loaded_context_length: size }));
    const loaded = (await native("/api/v0/models", z.object({ data })))?.data.find(({ id }) => id === model);
    return { server: "LM Studio", window: loaded?.loaded_context_length, concurrency: 1 };
  }
  return null;
}

/** The settings where they are set, else what the server says, else a safe guess. */
export async function discoverLimits(endpoint: Endpoint): Promise<Limits> {
  const listing = endpoint.baseUrl === OPENAI_URL ? { value: [] } : await listModels(endpoint);
  const listed = "value" in listing ? listing.value : [];
  const entry = listed.find(({ id }) => isModel(id, endpoint.model));
  const known = await askServer(endpoint, listed);
  const { host, hostname } = new URL(endpoint.baseUrl);
  const local = known !== null || LOCAL_HOST.test(hostname);
  const reported =
    known?.window ?? entry?.context_length ?? entry?.context_window ?? entry?.max_model_len ?? entry?.max_input_tokens;
  const assumed = known ? LOCAL_WINDOW : endpoint.baseUrl === OPENAI_URL ? OPENAI_WINDOW : HOSTED_WINDOW;
  return {
    server: known?.server ?? host,
    local,
    window: endpoint.window ?? reported ?? assumed,
    windowSource: endpoint.window ? "setting" : reported ? "server" : "assumed",
    concurrency: endpoint.concurrency ?? known?.concurrency ?? MANY_AT_ONCE,
    idleMs: (endpoint.idleSeconds ?? (local ? 300 : 120)) * 1000,
  };
}
