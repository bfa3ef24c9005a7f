import type { Page } from "@playwright/test";
import { startFakeOpenAi } from "./fakes/openai";
import { expect, expectAccessible, test } from "./harness/test";

const KEY = "sk-browser-0123456789";

async function chooseModel(page: Page, tier: "Research" | "Writing", model: string): Promise<void> {
  const card = page.getByRole("region", { name: tier });
  await card.getByRole("combobox").selectOption(model);
  await card.getByLabel("Input price").fill("10");
  await card.getByLabel("Output price").fill("30");
}

test("a writer connects a model, sees the cost, meets the cap and inspects a call", async ({ app, page }) => {
  const fake = await startFakeOpenAi({ key: KEY });
  await app.cli("add", "samples/larkspur");

  await page.goto("/settings");
  await expect(page.getByText("No language model is connected")).toBeVisible();
  await page.getByLabel("Service").selectOption("Ollama");
  await expect(page.getByLabel("Server address")).toHaveValue("http://localhost:11434/v1");
  await page.getByLabel("Server address").fill(fake.url);
  expect(fake.authorizations).toEqual([]);

  await page.getByRole("button", { name: "List its models" }).click();
  await expect(page.getByText(/needs a key.*the API key/)).toBeVisible();
  await page.getByLabel("API key").fill(KEY);
  await expect(page.getByText(/needs a key/)).toBeHidden();
  await page.getByRole("button", { name: "List its models" }).click();
  await expect(page.getByText("Found 2.")).toBeVisible();
  await chooseModel(page, "Research", "fake-fast");
  await chooseModel(page, "Writing", "fake-strong");
  await page.getByRole("button", { name: "Test the strong model" }).click();
  await expect(page.getByText("Structured output works.")).toBeVisible();
  await expect(page.getByText("Context window: 128,000 tokens")).toBeVisible();
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByText("fake-fast researches, and fake-strong writes.")).toBeVisible();
  await expectAccessible(page);

  await page.getByRole("button", { name: "Test the strong model" }).click();
  await expect(page.getByText("Structured output works.")).toBeVisible();
  await page.getByLabel("API key").fill("sk-wrong-0123456789");
  await expect(page.getByText(/Structured output works|^Saved\./)).toHaveCount(0);
  await page.getByRole("button", { name: "Test the strong model" }).click();
  await expect(page.getByText(/refused the key.*Check the API key/)).toBeVisible();
  await page.getByLabel("API key").fill(KEY);
  await expect(page.getByText(/refused the key/)).toBeHidden();
  await page.getByLabel("Service").selectOption("Azure OpenAI");
  await expect(page.getByText("type the names of its deployments")).toBeVisible();
  await expect(page.getByRole("button", { name: "List its models" })).toBeHidden();

  const reloaded = await page.reload();
  await expect(page.getByText("A key is saved for this address.")).toBeVisible();
  expect(await reloaded?.text()).not.toContain(KEY);

  const connectionTests = fake.requests.length;
  await page.goto("/new");
  await page.getByLabel("Topic", { exact: true }).fill("Refunds when you cancel a plan");
  await expect(
    page.getByText(/At most 35 model calls, 10 of them in sequence\. About [\d,]+ tokens, or \$/),
  ).toBeVisible();
  await page.locator("summary", { hasText: "Steering" }).click();
  await page.getByLabel("Spending cap").fill("0.15");
  await page.locator("button[type=submit]").click();

  await expect(page.getByText(/would pass the spending cap of \$0\.15/)).toBeVisible();
  await page.getByRole("button", { name: "Change the cap" }).click();
  await page.getByLabel("Spending cap, in dollars").fill("5");
  await page.getByRole("button", { name: "Save and resume" }).click();
  await expect(page.getByRole("link", { name: "Read the article" })).toBeVisible();

  await page.getByRole("link", { name: /of at most 35 calls/ }).click();
  await expect(page.getByRole("table", { name: "Model calls" }).getByRole("link")).toHaveCount(
    fake.requests.length - connectionTests,
  );
  await expect(page.getByRole("table", { name: "Cost by stage" })).toContainText("Strong model");
  await expectAccessible(page);
  await page.getByRole("link", { name: "Section", exact: true }).first().click();
  await expect(page.getByRole("region", { name: "Input" })).toContainText("Topic: Refunds when you cancel a plan");
  await expect(page.getByRole("region", { name: "Reply" })).toContainText("[F1]");
  await expectAccessible(page);

  expect(app.output()).not.toContain(KEY);
  await fake.close();
});

test("a key in the environment is offered, and sends nothing until a model is chosen", async ({ app, page }) => {
  const fake = await startFakeOpenAi({ key: KEY });
  await app.restart({ env: { OPENAI_BASE_URL: fake.url, OPENAI_API_KEY: KEY } });
  await page.goto("/new");
  const settings = await page.goto("/settings");
  await expect(page.getByText("There is a key in the environment")).toBeVisible();
  expect(await settings?.text()).not.toContain(KEY);
  expect(fake.authorizations).toEqual([]);

  await page.getByLabel("Fast model").fill("fake-fsat");
  await page.getByRole("button", { name: "Test the fast model" }).click();
  await expect(page.getByText(/does not offer the model "fake-fsat".*fake-fast/)).toBeVisible();
  await page.getByLabel("Fast model").fill("fake-fast");
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByText("fake-fast researches and writes.")).toBeVisible();
  await fake.close();
});
