import { z } from "zod";
import {
  type ModelTest,
  type ServerInput,
  serverInputSchema,
  type Tier,
  type TierInput,
} from "#lib/domain/models/model-settings";
import { Problem, parseInput } from "#lib/domain/problem";
import { boundedText, jsonSchema, listOf, MOST_LABELS, oneOf } from "#lib/storm/writers/model/reply";
import { discoverLimits, listModels } from "./discover";
import { endpointsOf, keyFor, readEnvironment, readSaved } from "./endpoint";
import { problemOf } from "./failure";
import { settingsFrom } from "./settings";
import { withoutThinking } from "./thinking";
import { smallCall, verifyEndpoint } from "./verify";

/** The models of the server in the form, which need not be saved yet. */
export async function modelsOfServer(input: ServerInput): Promise<string[]> {
  const typed = parseInput(serverInputSchema, input);
  const environment = readEnvironment();
  const baseUrl = environment.baseUrl ?? typed.baseUrl;
  const { provider } = environment.baseUrl ? environment : typed;
  const keys = typed.key === null ? (await readSaved()).keys : { [baseUrl]: typed.key };
  const { key, name } = keyFor(baseUrl, keys);
  const listing = await listModels({ provider, baseUrl, key });
  if ("value" in listing) return listing.value.map(({ id }) => id).sort();
  const names = { baseUrl: "the server address", key: name, model: "the server address" };
  throw problemOf(listing, { provider, baseUrl, key, model: "", names });
}

const labels = Array.from({ length: MOST_LABELS }, (_, at) => `S${at + 1}`);
const fact = z.object({ labels: listOf(oneOf(labels), 1, 3), statement: boundedText(500) });

/** As hard as a run's hardest: a bounded list in a bounded list, of the most labels that a step ever offers. */
const PROMPT = {
  instructions: 'Reply with JSON only: {"colour": string, "facts": []}',
  input: "What colour is a clear sky?",
  schema: jsonSchema(z.object({ colour: boundedText(40), facts: listOf(fact, 0, 20) })),
};

/** Makes one small real call with the settings in the form. A failure names the setting at fault. */
export async function testModel(input: Record<Tier, TierInput>, tier: Tier): Promise<ModelTest> {
  const endpoint = endpointsOf(await settingsFrom(input))?.[tier];
  if (!endpoint) throw new Problem("invalid", "Choose a model first.");
  await verifyEndpoint(endpoint);

  const startedAt = Date.now();
  // Room for a reasoning model to think first, and time for a local server to load its model.
  const { text, failure, sent } = await smallCall(endpoint, {
    prompt: PROMPT,
    maxTokens: 1500,
    idleMs: 120_000,
  });
  if (failure) throw problemOf(failure, endpoint);
  const milliseconds = Date.now() - startedAt;

  // After the call, because Ollama and LM Studio know the window only of a model that is loaded.
  const { server, window, windowSource, concurrency } = await discoverLimits(endpoint);
  const followed = /\{.*"colour"\s*:\s*"[^"]*".*\}/s.test(withoutThinking(text));
  const structuredOutput = !followed ? "none" : sent.format.endsWith("schema") ? "schema" : "prompt";
  return { server, milliseconds, structuredOutput, window, windowSource, concurrency };
}
