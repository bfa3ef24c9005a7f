import { expect, type Page } from "@playwright/test";
import type { App, AppOptions } from "./app";

export const PASSWORD = "a long enough password";

/** Restarts the app with accounts, and gives the first admin's link from its console. */
export async function turnAccountsOn(app: App, publicUrl = app.url, env?: AppOptions["env"]): Promise<string> {
  await app.restart({ args: ["--public-url", publicUrl], ...(env && { env }) });
  await expect.poll(app.output).toMatch(/\/join\/\w+\s/);
  return /\S+\/join\/\w+/.exec(app.output())?.[0] ?? "";
}

/** Follows an invitation as `name`, whose address is NAME@example.com. */
export async function join(page: Page, link: string, name: string): Promise<void> {
  await page.goto(link);
  await page.getByLabel("Name").fill(name);
  await page.getByLabel("Email").fill(`${name}@example.com`);
  await page.getByLabel("Password").fill(PASSWORD);
  await page.getByRole("button", { name: "Create my account" }).click();
  await expect(page.getByRole("banner").getByRole("link", { name, exact: true })).toBeVisible();
}

/** The link or token that a form has just shown. */
export function shownSecret(page: Page): Promise<string> {
  return page.getByRole("status").locator("code").innerText();
}

/** Headers for a script that acts as the member signed in on this page. */
export async function makeToken(page: Page): Promise<{ authorization: string }> {
  await page.goto(new URL("/settings/tokens", page.url()).href);
  await page.getByLabel("What it is for").fill("A script");
  await page.getByRole("button", { name: "Make a token" }).click();
  return { authorization: `Bearer ${await shownSecret(page)}` };
}

/** A link with which someone joins in this role. */
export async function invitation(admin: Page, role: string): Promise<string> {
  await admin.goto("/settings/team");
  await admin.getByLabel("Who it is for").fill(`A ${role}`);
  await admin.getByLabel("Role", { exact: true }).selectOption(role);
  await admin.getByRole("button", { name: "Make a link", exact: true }).click();
  return shownSecret(admin);
}
