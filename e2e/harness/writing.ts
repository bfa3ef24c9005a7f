import { join } from "node:path";
import type { Locator, Page } from "@playwright/test";
import type { articleJson } from "#lib/export/json";
import { expect } from "./test";

export const HANDBOOK = join(import.meta.dirname, "../../samples/larkspur");
export const TOPIC = "What happens to your account when you cancel";

/** A whole run, on a slow machine that may first have to load the local models. */
export const RUN = { timeout: 180_000 };

export type StoredArticle = Awaited<ReturnType<typeof articleJson>>;

export const button = (within: Page | Locator, name: string | RegExp): Locator =>
  within.getByRole("button", { name, exact: true });

/** Opens the form, once its scripts have loaded, and types a topic. */
export async function openBrief(page: Page, topic: string): Promise<void> {
  await page.goto("/new");
  await expect(button(page, "Start the research")).toBeEnabled();
  await page.getByLabel("Topic", { exact: true }).fill(topic);
}

export async function startRun(page: Page): Promise<void> {
  await button(page, "Start the research").click();
  await page.waitForURL(/\/runs\/\w+$/);
}

/** Waits on the run's page for its end, and gives what was stored. */
export async function finishedArticle(page: Page): Promise<StoredArticle> {
  await expect(page.getByText("Done", { exact: true })).toBeVisible(RUN);
  const address = await page.getByRole("link", { name: "Read the article" }).getAttribute("href");
  return (await page.request.get(`/api${address}`)).json();
}

export async function expectFitsPhone(page: Page): Promise<void> {
  const size = page.viewportSize();
  await page.setViewportSize({ width: 390, height: 844 });
  expect(await page.evaluate(() => document.documentElement.scrollWidth), `width of ${page.url()}`).toBe(390);
  if (size) await page.setViewportSize(size);
}
