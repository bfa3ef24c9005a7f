import { z } from "zod";

export const TIERS = ["fast", "strong"] as const;
export const tierSchema = z.enum(TIERS);
export type Tier = z.infer<typeof tierSchema>;

export const OPENAI_URL = "https://api.openai.com/v1";

export const providerSchema = z.enum(["openai", "anthropic", "google", "azure"]);
export type Provider = z.infer<typeof providerSchema>;

/** The APIs that are spoken. The variables have the names that the AI SDK gives them, where it does. */
export const PROVIDERS = {
  openai: {
    name: "OpenAI-compatible",
    baseUrl: OPENAI_URL,
    ending: "/v1",
    urlVariable: "OPENAI_BASE_URL",
    keyVariable: "OPENAI_API_KEY",
  },
  anthropic: {
    name: "Anthropic",
    baseUrl: "https://api.anthropic.com/v1",
    ending: "/v1",
    urlVariable: "ANTHROPIC_BASE_URL",
    keyVariable: "ANTHROPIC_API_KEY",
  },
  google: {
    name: "Google Gemini",
    baseUrl: "https://generativelanguage.googleapis.com/v1beta",
    ending: "/v1beta",
    urlVariable: "GOOGLE_BASE_URL",
    keyVariable: "GOOGLE_GENERATIVE_AI_API_KEY",
  },
  /** Each customer has an address of their own. */
  azure: {
    name: "Azure OpenAI",
    baseUrl: "",
    ending: "/openai/v1",
    urlVariable: "AZURE_BASE_URL",
    keyVariable: "AZURE_API_KEY",
  },
} as const;

export const PRESETS: { name: string; provider: Provider; baseUrl: string; local?: true }[] = [
  { name: "OpenAI", provider: "openai", baseUrl: OPENAI_URL },
  ...(["anthropic", "google", "azure"] as const).map((provider) => ({ ...PROVIDERS[provider], provider })),
  { name: "Ollama", provider: "openai", baseUrl: "http://localhost:11434/v1", local: true },
  { name: "llama.cpp", provider: "openai", baseUrl: "http://localhost:8080/v1", local: true },
  { name: "LM Studio", provider: "openai", baseUrl: "http://localhost:1234/v1", local: true },
  { name: "OpenRouter", provider: "openai", baseUrl: "https://openrouter.ai/api/v1" },
];

/** Below this, a step's instructions leave no room for its evidence. */
export const SMALLEST_WINDOW = 2048;

function isPlainAddress(text: string): boolean {
  const url = URL.parse(text);
  return !!url && /^https?:$/.test(url.protocol) && !url.username && !url.password && !url.search && !url.hash;
}

/** People often paste the whole address of the chat route, so that ending is taken off. */
export const baseUrlSchema = z
  .string()
  .trim()
  .max(500)
  .refine(isPlainAddress, `Use an address such as ${OPENAI_URL}, without a password or a "?"`)
  .transform((text) => new URL(text).href.replace(/\/+$/, "").replace(/\/chat\/completions$/, ""))
  // Azure's portal gives the bare host.
  .transform((text) => text.replace(/^(https:\/\/[^/]+\.azure\.com)(?:\/openai)?$/, "$1/openai/v1"));

export const keySchema = z
  .string()
  .trim()
  .max(4000)
  .regex(/^[\x21-\x7e]*$/, "A key has no spaces or accented letters; paste it again");

/** Dollars for a million tokens. */
const price = z.number().min(0).max(10_000).nullable().default(null);

export const tierSettingsSchema = z.object({
  provider: providerSchema.default("openai"),
  baseUrl: baseUrlSchema,
  model: z.string().trim().min(1, "Choose a model").max(500),
  inputPrice: price,
  outputPrice: price,
  cacheReadPrice: price,
  /** Null here and below: as the server reports it, or the default for its kind. */
  window: z.int().min(SMALLEST_WINDOW).max(10_000_000).nullable().default(null),
  concurrency: z.int().min(1).max(1000).nullable().default(null),
  idleSeconds: z.number().positive().max(3600).nullable().default(null),
});
export type TierSettings = z.infer<typeof tierSettingsSchema>;

/** Both tiers as they are in force, without their keys. */
export type Models = Record<Tier, TierSettings>;

/** As the form sends it. A null key keeps the one saved for that very address. */
export const tierInputSchema = tierSettingsSchema.extend({ key: keySchema.nullable().default(null) });
export type TierInput = z.input<typeof tierInputSchema>;

export const serverInputSchema = tierInputSchema.pick({ provider: true, baseUrl: true, key: true });
export type ServerInput = z.input<typeof serverInputSchema>;

/** What the settings page may know. */
export type ModelSettingsView = {
  models: Models | null;
  /** The addresses for which a key is saved. */
  keyedAddresses: string[];
  /** What the environment fixes. `keyAddress` is the only address that its key is ever sent to. */
  environment: {
    provider: Provider;
    baseUrl: string | null;
    models: Record<Tier, string> | null;
    keyAddress: string | null;
  };
};

export type ModelTest = {
  server: string;
  milliseconds: number;
  /** `schema`: the server takes a JSON schema. `prompt`: the model follows it when asked. */
  structuredOutput: "schema" | "prompt" | "none";
  window: number;
  /** `assumed`: it is unknown, and `window` is only what prompts are planned for. */
  windowSource: "setting" | "server" | "assumed";
  concurrency: number;
};
