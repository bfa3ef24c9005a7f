import { z } from "zod";
import { baseUrlSchema, keySchema, type ModelTest, type Tier, type TierInput } from "#lib/domain/models/model-settings";
import { Problem, parseInput } from "#lib/domain/problem";
import { discoverLimits, listModels } from "./discover";
import { endpointsOf, keyFor, readEnvironment, readSaved } from "./endpoint";
import { problemOf } from "./failure";
import { settingsFrom } from "./settings";
import { withoutThinking } from "./thinking";
import { smallCall, verifyEndpoint } from "./verify";

const serverSchema = z.object({ baseUrl: baseUrlSchema, key: keySchema.nullable() });

/** The models of the server in the form, which need not be saved yet. */
export async function modelsOfServer(input: z.input<typeof serverSchema>): Promise<string[]> {
  const typed = parseInput(serverSchema, input);
  const baseUrl = readEnvironment().baseUrl ?? typed.baseUrl;
  const keys = typed.key === null ? (await readSaved()).keys : { [baseUrl]: typed.key };
  const { key, name } = keyFor(baseUrl, keys);
  const listing = await listModels({ baseUrl, key });
  if ("value" in listing) return listing.value.map(({ id }) => id).sort();
  const names = { baseUrl: "the server address", key: name, model: "the server address" };
  throw problemOf(listing, { baseUrl, key, model: "", names });
}

const PROMPT = {
  instructions: 'Reply with JSON only: {"colour": string}',
  input: "What colour is a clear sky?",
  schema: {
    type: "object",
    properties: { colour: { type: "string" } },
    required: ["colour"],
    additionalProperties: false,
  },
};

/** Makes one small real call with the settings in the form. A failure names the setting at fault. */
export async function testModel(input: Record<Tier, TierInput>, tier: Tier): Promise<ModelTest> {
  const endpoint = endpointsOf(await settingsFrom(input))?.[tier];
  if (!endpoint) throw new Problem("invalid", "Choose a model first.");
  await verifyEndpoint(endpoint);

  const startedAt = Date.now();
  // Room for a reasoning model to think first, and time for a local server to load its model.
  const { text, failure, capabilities } = await smallCall(endpoint, {
    prompt: PROMPT,
    maxTokens: 1500,
    idleMs: 120_000,
  });
  if (failure) throw problemOf(failure, endpoint);
  const milliseconds = Date.now() - startedAt;

  // After the call, because Ollama and LM Studio know the window only of a model that is loaded.
  const { server, window, windowSource, concurrency } = await discoverLimits(endpoint);
  const followed = /\{\s*"colour"\s*:\s*"[^"]*"\s*\}/.test(withoutThinking(text));
  const structuredOutput = !followed ? "none" : capabilities.format === "json_schema" ? "schema" : "prompt";
  return { server, milliseconds, structuredOutput, window, windowSource, concurrency };
}
