import { mkdirSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Page } from "@playwright/test";
import { messageOf } from "#lib/domain/problem";
import { cachedPath } from "#lib/models/local/download";
import { downloadModel } from "#lib/models/local/local-model";
import { ENGLISH } from "#lib/search/encoders";
import type { App } from "./harness/app";
import { expect, expectAccessible, test } from "./harness/test";

/** Only the models that the test has put in `folder` can be had. */
async function openHandbook(app: App, page: Page, folder: string): Promise<string> {
  await app.restart({ env: { STORMDESK_MODELS: folder, HF_HUB_OFFLINE: "1" } });
  const { stderr } = await app.cli("add", "samples/larkspur", "--collection", "Handbook");
  await page.goto("/library");
  await page.getByRole("link", { name: /^Handbook/ }).click();
  return stderr;
}

async function search(page: Page, query: string): Promise<void> {
  await page.getByRole("searchbox", { name: "Search this collection" }).fill(query);
  await page.getByRole("button", { name: "Search", exact: true }).click();
}

test("without a model, search works on words, says so, and leads to the passage", async ({ app, page }) => {
  expect(await openHandbook(app, page, join(app.dataFolder, "models"))).toContain("words alone");
  await search(page, "refunds <b>");
  const first = page.getByRole("list", { name: "Results" }).getByRole("listitem").first();
  await expect(first.locator("mark").first()).toHaveText(/refund/i);
  await expect(page.getByText("Search works on words alone")).toBeVisible();
  await expectAccessible(page);
  await first.getByRole("link").click();
  await expect(page).toHaveURL(/\/library\/documents\/\w+\?passage=\w+/);
});

test("a collection trains its expander, and search explains what that adds", async ({ app, page }) => {
  await downloadModel(ENGLISH).catch((error) => {
    console.warn(`Skipped: ${messageOf(error)}`);
    test.skip(true, messageOf(error));
  });
  // With the encoder alone, dense scores stand in for the cross-encoder's, and training takes seconds.
  const folder = join(app.dataFolder, "models");
  mkdirSync(dirname(join(folder, ENGLISH.repository)), { recursive: true });
  symlinkSync(cachedPath(ENGLISH.repository, ""), join(folder, ENGLISH.repository), "junction");
  await openHandbook(app, page, folder);

  await page.getByRole("link", { name: "Query expansion" }).click();
  await page.getByRole("button", { name: "Train the expander" }).click();
  await expect(page.getByRole("progressbar", { name: "Training" })).toBeVisible();
  await expect(page.getByText("The new policy was kept")).toBeVisible({ timeout: 180_000 });
  await expect(page.getByRole("img", { name: /Learning curve/ })).toBeVisible();
  await expectAccessible(page);

  await page.getByRole("link", { name: "See what it adds to a query" }).click();
  await search(page, "Can I get my money back?");
  await expect(page.getByRole("list", { name: "Keywords" })).toContainText("+refund");
  await expect(page.getByRole("list", { name: "With expansion" }).getByRole("listitem")).toHaveCount(10);
  await page.getByRole("button", { name: "Show the beam step by step" }).click();
  await page.getByRole("button", { name: "Next step" }).click();
  await expect(page.getByText("Step 2 of 32")).toBeVisible();
  await expect(page.getByRole("cell", { name: "Kept", exact: true })).toHaveCount(5);
  await expect(page.getByRole("cell", { name: "Pruned" }).first()).toBeVisible();
  await expectAccessible(page);
});
