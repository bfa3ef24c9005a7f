import { z } from "zod";
import { readSettings } from "#db/settings";
import {
  baseUrlSchema,
  keySchema,
  type ModelSettingsView,
  PROVIDERS,
  providerSchema,
  SMALLEST_WINDOW,
  type Tier,
  type TierSettings,
  tierSettingsSchema,
} from "#lib/domain/models/model-settings";
import { Problem } from "#lib/domain/problem";

/** A tier with its key. It never leaves this folder. */
export type Endpoint = TierSettings & {
  key: string;
  /** Each setting as the person who has to correct it knows it. */
  names: { baseUrl: string; key: string; model: string };
};

export const SUBJECT = "models";

const savedSchema = z.object({
  models: z.object({ fast: tierSettingsSchema, strong: tierSettingsSchema }).nullable().default(null),
  /** By address, so that a key cannot follow a changed one. */
  keys: z.record(z.string(), z.string()).default({}),
});
export type Saved = z.infer<typeof savedSchema>;

export function readSaved(): Promise<Saved> {
  return readSettings(SUBJECT, savedSchema);
}

const variable = (name: string) => process.env[name]?.trim() || null;
const modelVariable = (tier: Tier) => `STORMDESK_${tier.toUpperCase()}_MODEL`;

const windowSchema = z.coerce
  .number("Use a number of tokens")
  .int()
  .min(SMALLEST_WINDOW, `Use at least ${SMALLEST_WINDOW}`);

function parsed<Value>(name: string, schema: z.ZodType<Value>): Value | null {
  if (variable(name) === null) return null;
  const result = schema.safeParse(variable(name));
  if (!result.success) throw new Problem("unavailable", `${name} is wrong. ${result.error.issues[0]?.message}.`);
  return result.data;
}

export function readEnvironment(): ModelSettingsView["environment"] {
  const provider = parsed("STORMDESK_PROVIDER", providerSchema) ?? "openai";
  const { baseUrl: usual, urlVariable, keyVariable } = PROVIDERS[provider];
  const baseUrl = parsed(urlVariable, baseUrlSchema);
  if (!baseUrl && !usual) throw new Problem("unavailable", `STORMDESK_PROVIDER=${provider} needs ${urlVariable}.`);
  const fast = variable(modelVariable("fast")) ?? variable(modelVariable("strong"));
  return {
    provider,
    baseUrl,
    models: fast ? { fast, strong: variable(modelVariable("strong")) ?? fast } : null,
    keyAddress: variable(keyVariable) ? (baseUrl ?? usual) : null,
  };
}

/** The environment's key for its own address, else the one given for this address. */
export function keyFor(baseUrl: string, keys: Saved["keys"]): { key: string; name: string } {
  const { provider, keyAddress, models } = readEnvironment();
  const name = PROVIDERS[provider].keyVariable;
  if (keyAddress === baseUrl) return { key: parsed(name, keySchema) ?? "", name };
  const key = keys[baseUrl] ?? "";
  return { key, name: models && !key ? name : "the API key in Settings" };
}

function endpointOf(tier: Tier, saved: Saved): Endpoint {
  const environment = readEnvironment();
  const own = saved.models?.[tier];
  const fixed = environment.baseUrl || environment.models || !own;
  const { provider } = fixed ? environment : own;
  const baseUrl = fixed ? (environment.baseUrl ?? PROVIDERS[provider].baseUrl) : own.baseUrl;
  const model = environment.models?.[tier] ?? own?.model;
  const { key, name } = keyFor(baseUrl, saved.keys);
  const named = variable(modelVariable(tier)) ? tier : tier === "fast" ? "strong" : "fast";
  // Prices and limits were entered for one model at one address.
  const settings = own?.baseUrl === baseUrl && own.model === model ? own : tierSettingsSchema.parse({ baseUrl, model });
  return {
    ...settings,
    provider,
    window: parsed("STORMDESK_CONTEXT_WINDOW", windowSchema) ?? settings.window,
    key,
    names: {
      baseUrl: fixed ? PROVIDERS[provider].urlVariable : "the server address in Settings",
      key: name,
      model: environment.models ? modelVariable(named) : `the ${tier} model in Settings`,
    },
  };
}

/** The environment wins over what is saved. Null until a model is named in either. */
export function endpointsOf(saved: Saved): Record<Tier, Endpoint> | null {
  if (!saved.models && !variable(modelVariable("fast")) && !variable(modelVariable("strong"))) return null;
  return { fast: endpointOf("fast", saved), strong: endpointOf("strong", saved) };
}

export async function requireEndpoints(): Promise<Record<Tier, Endpoint>> {
  const endpoints = endpointsOf(await readSaved());
  if (endpoints) return endpoints;
  throw new Problem(
    "unavailable",
    "No language model is set up. Choose one in Settings, name one in STORMDESK_FAST_MODEL, or use the quoting writer.",
  );
}
