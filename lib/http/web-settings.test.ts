import { afterEach, expect, it, onTestFinished, vi } from "vitest";
import { sendJson, startLoopback } from "#e2e/fakes/loopback";
import { FAKE_SEARCH_KEY, startFakeSearch } from "#e2e/fakes/search-services";
import { tryWebSettings } from "#lib/web/try-settings";
import { saveWebSettings, webSettings, webSettingsView, webSourcesConfigured } from "./web-settings";

afterEach(() => vi.unstubAllEnvs());

async function fakeTavily() {
  const fake = await startFakeSearch("tavily", () => ["http://site.test/a"]);
  onTestFinished(fake.close);
  return { fake, form: { service: "tavily", address: fake.url, perMinute: 6000 } };
}

it("shows that there is a key, never the key", async () => {
  expect((await webSourcesConfigured()).web).toBeNull();
  await saveWebSettings({ service: "brave", key: "secret-key" });
  expect(await webSettingsView()).toMatchObject({ hasKey: true });
  expect(JSON.stringify(await webSettingsView())).not.toContain("secret-key");
  expect((await webSourcesConfigured()).web).toBe("Brave Search");
});

it("tests with the saved key when the field is left empty", async () => {
  const { form } = await fakeTavily();
  await saveWebSettings({ ...form, key: FAKE_SEARCH_KEY });
  expect(await tryWebSettings("web", { ...form, key: "" })).toContain("Tavily answered: 1 result");
});

it("never sends a saved key to a changed address or service", async () => {
  const [first, second] = [await fakeTavily(), await fakeTavily()];
  await saveWebSettings({ ...first.form, key: FAKE_SEARCH_KEY });
  await expect(tryWebSettings("web", second.form)).rejects.toThrow("type it again");
  await expect(saveWebSettings(second.form)).rejects.toThrow("type it again");
  await expect(saveWebSettings({ ...first.form, service: "brave" })).rejects.toThrow("type it again");
  expect(second.fake.requests).toEqual([]);
  await saveWebSettings({ service: null });
  expect((await webSettings()).key).toBe("");
});

it("does not mix the environment's service with the page's", async () => {
  await saveWebSettings({ service: "tavily", address: "http://saved.test", key: "saved-key" });
  vi.stubEnv("STORMDESK_SEARCH_SERVICE", "tavily");
  vi.stubEnv("STORMDESK_SEARCH_URL", "http://environment.test");
  await saveWebSettings({ address: "http://typed.test", contact: "ops@example.test" });
  expect(await webSettings()).toMatchObject({
    address: "http://environment.test",
    key: "",
    contact: "ops@example.test",
  });
});

it("does not follow a redirect with the key, nor repeat a key that the service echoes", async () => {
  const { fake, form } = await fakeTavily();
  const odd = await startLoopback(({ url, headers }, response) => {
    if (url.pathname === "/search") response.writeHead(307, { location: `${fake.url}/search` }).end();
    else sendJson(response, 400, { detail: { error: `Bad header ${headers.authorization}` } });
  });
  onTestFinished(odd.close);
  const key = FAKE_SEARCH_KEY;
  await expect(tryWebSettings("web", { ...form, key, address: odd.url })).rejects.toThrow("a redirect");
  expect(fake.requests).toEqual([]);
  await expect(tryWebSettings("web", { ...form, key, address: `${odd.url}/echo` })).rejects.toThrow("Bearer [key]");
});
