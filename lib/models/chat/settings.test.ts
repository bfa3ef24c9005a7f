import { afterEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { type FakeOptions, startFakeOpenAi } from "#e2e/fakes/openai";
import { OPENAI_URL, type TierInput } from "#lib/domain/models/model-settings";
import { configuredModels, forgetModels, modelSettingsView, saveModels, verifyModels } from "./settings";
import { modelsOfServer, testModel } from "./test-model";

const KEY = "sk-secret-0123456789";
const both = (tier: TierInput) => ({ fast: tier, strong: tier });

async function server(options: FakeOptions = {}) {
  const fake = await startFakeOpenAi(options);
  onTestFinished(() => fake.close());
  return { fake, tier: { baseUrl: fake.url, model: "fake-fast" } };
}
afterEach(() => vi.unstubAllEnvs());

describe("the environment", () => {
  it("turns nothing on with a key alone, but the key is offered", async () => {
    vi.stubEnv("OPENAI_API_KEY", KEY);
    expect(await modelSettingsView()).toMatchObject({ models: null, environment: { keyAddress: OPENAI_URL } });
    await expect(verifyModels()).rejects.toThrow(/No language model is set up/);
  });

  it("wins over the page, and one model serves as both tiers", async () => {
    const { fake, tier } = await server();
    await saveModels(both({ ...tier, inputPrice: 1, outputPrice: 2 }));
    vi.stubEnv("OPENAI_BASE_URL", `${fake.url}/`);
    vi.stubEnv("STORMDESK_STRONG_MODEL", "fake-strong");
    const named = { baseUrl: fake.url, model: "fake-strong", inputPrice: null };
    expect(await configuredModels()).toMatchObject({ fast: named, strong: named });
  });
});

describe("a key", () => {
  it("is in nothing that a page gets", async () => {
    const { tier } = await server();
    vi.stubEnv("OPENAI_API_KEY", `${KEY}-env`);
    await saveModels(both({ ...tier, key: KEY }));
    expect(JSON.stringify([await modelSettingsView(), await configuredModels()])).not.toContain(KEY);
  });

  it("is kept for its address, and never sent to a changed one", async () => {
    const [first, second] = [await server({ key: KEY }), await server()];
    await saveModels(both({ ...first.tier, key: KEY }));
    await saveModels(both({ ...first.tier, model: "fake-strong" }));
    await verifyModels();

    await modelsOfServer({ baseUrl: second.fake.url, key: null });
    await testModel(both(second.tier), "fast");
    vi.stubEnv("OPENAI_BASE_URL", second.fake.url);
    await verifyModels();
    vi.unstubAllEnvs();
    await saveModels({ fast: first.tier, strong: second.tier });
    await verifyModels();
    expect(new Set(second.fake.authorizations)).toEqual(new Set([undefined]));
  });

  it("from the environment goes only to the environment's address", async () => {
    const { fake, tier } = await server();
    vi.stubEnv("OPENAI_API_KEY", KEY);
    await saveModels(both(tier));
    await verifyModels();
    expect(fake.authorizations).toEqual([undefined]);
  });

  it("is forgotten when it is emptied, or the models are disconnected", async () => {
    const { tier } = await server();
    for (const remove of [() => saveModels(both({ ...tier, key: "" })), forgetModels]) {
      await saveModels(both({ ...tier, key: KEY }));
      await remove();
      expect((await modelSettingsView()).keyedAddresses).toEqual([]);
    }
  });
});

describe("the form", () => {
  it.each([
    [{ baseUrl: "localhost:11434" }, /baseUrl/],
    [{ baseUrl: "https://me:secret@example.com/v1" }, /without a password/],
    [{ key: "two\nlines" }, /paste it again/],
    [{ model: " " }, /Choose a model/],
    [{ window: 100 }, /window/],
  ])("refuses %j, and saves nothing", async (wrong, message) => {
    await expect(saveModels(both({ baseUrl: OPENAI_URL, model: "m", ...wrong }))).rejects.toThrow(message);
    expect(await configuredModels()).toBeNull();
  });

  it("lists a server's models, given the whole address of its chat route", async () => {
    const { fake } = await server();
    expect(await modelsOfServer({ baseUrl: `${fake.url}/chat/completions`, key: null })).toEqual([
      "fake-fast",
      "fake-strong",
    ]);
  });
});

describe("Test", () => {
  it.each<[FakeOptions, object]>([
    [
      { flavour: "llama.cpp", window: 8192 },
      { server: "llama.cpp", structuredOutput: "schema", window: 8192, concurrency: 4 },
    ],
    [
      { flavour: "ollama", hidesWindow: true },
      { server: "Ollama", window: 4096, windowSource: "assumed", concurrency: 1 },
    ],
    [{ refuses: ["json_schema", "max_tokens"] }, { structuredOutput: "prompt", windowSource: "server" }],
    [{ reply: () => "The sky is blue." }, { structuredOutput: "none" }],
  ])("reports on %j", async (options, report) => {
    const { tier } = await server(options);
    expect(await testModel(both(tier), "fast")).toMatchObject(report);
  });

  it("names the setting at fault", async () => {
    const { fake, tier } = await server({ key: KEY });
    const failure = (change: Partial<TierInput>) =>
      expect(testModel(both({ ...tier, key: KEY, ...change }), "strong")).rejects;
    await failure({ key: null }).toThrow(/needs a key.*the API key in Settings/);
    await failure({ model: "other" }).toThrow(/it has fake-fast, fake-strong.*the strong model in Settings/);
    await failure({ baseUrl: fake.url.replace("/v1", "") }).toThrow(
      /the server address in Settings; it usually ends in \/v1/,
    );
    await fake.close();
    await failure({}).toThrow(/cannot be reached/);
  });
});
