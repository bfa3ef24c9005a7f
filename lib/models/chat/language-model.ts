import type { Endpoint } from "./endpoint";

/** The SDK's own provider for each API, loaded when it is first used. `fetch` adds the key. */
export async function languageModel({ provider, baseUrl, model }: Endpoint, fetch: typeof globalThis.fetch) {
  const options = { baseURL: baseUrl, apiKey: "unused", fetch };
  if (provider === "anthropic")
    return (await import("@ai-sdk/anthropic")).createAnthropic(options).languageModel(model);
  if (provider === "google")
    return (await import("@ai-sdk/google")).createGoogleGenerativeAI(options).languageModel(model);
  if (provider === "azure") return (await import("@ai-sdk/azure")).createAzure(options).chat(model);
  return (await import("@ai-sdk/openai")).createOpenAI(options).chat(model);
}

export type LanguageModel = Awaited<ReturnType<typeof languageModel>>;
