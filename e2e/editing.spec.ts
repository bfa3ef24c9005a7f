import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { strFromU8, unzipSync } from "fflate";
import { closeDatabase } from "#db/client";
import type { ArticleJson } from "#lib/export/json";
import { test as base, expect, expectAccessible } from "./harness/test";
import { expectFitsPhone, RUN } from "./harness/writing";
import { BACKUPS, storeQuotedArticle } from "./quoted-article";

const test = base.extend<{ address: string }>({
  address: async ({ app }, use) => {
    process.env.STORMDESK_DATA = app.dataFolder;
    const { id } = await storeQuotedArticle(BACKUPS);
    closeDatabase();
    await use(`/articles/${id}`);
  },
});

const text = (page: Page) => page.getByRole("textbox", { name: "Article text" });
const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });

async function typeAt(page: Page, place: "Home" | "End", words: string): Promise<void> {
  await text(page).press(`ControlOrMeta+${place}`);
  await page.keyboard.insertText(words);
}

async function save(page: Page, revision: number): Promise<void> {
  await page.keyboard.press("ControlOrMeta+s");
  await expect(page.getByText(`Saved as revision ${revision}.`)).toBeVisible();
}

async function stored(page: Page, address: string): Promise<ArticleJson> {
  return (await page.request.get(`/api${address}`)).json();
}

test("a chip moves and is deleted whole; history compares and restores", async ({ page, address, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto(`${address}/edit`);
  const first = await stored(page, address);
  await text(page).getByRole("img", { name: "Citation 3" }).click();
  await expect(page.locator("blockquote mark")).toHaveText("They are kept for 30 days.");
  await page.keyboard.press("Backspace");
  await expect(text(page)).not.toContainText("[@");

  await page.keyboard.press("Shift+Home");
  await page.keyboard.press("ControlOrMeta+x");
  await typeAt(page, "End", "\n");
  await page.keyboard.press("ControlOrMeta+v");
  await button(page, "Held back (1)").click();
  await button(page, "Restore to “Plans”").click();
  await save(page, 2);

  const second = await stored(page, address);
  const [replaces, nightly] = first.sections[0]?.sentences ?? [];
  expect(second.sections.at(-1)?.sentences.slice(-2)).toMatchObject([
    { text: replaces?.text, factIds: replaces?.factIds },
    { text: nightly?.text, factIds: nightly?.factIds.slice(0, 1) },
  ]);
  expect(second.sections[1]?.sentences.at(-1)).toMatchObject({
    text: "Backups are kept for 90 days.",
    verdict: "uncited",
  });
  expect(second.heldBack).toEqual([]);

  await page.getByRole("link", { name: "History" }).click();
  await expect(page.getByRole("insertion").filter({ hasText: "90 days" })).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("link", { name: /^Revision 1/ }).click();
  await button(page, "Restore it").click();
  await expect(page.getByText("Restored revision 1")).toBeVisible();
  expect(await stored(page, address)).toMatchObject({
    revision: 3,
    markdown: first.markdown,
    heldBack: first.heldBack,
  });

  await page.getByRole("link", { name: "Export", exact: true }).click();
  await page.getByLabel("Clean copy").check();
  await button(page, "Copy formatted text").click();
  const copied = await page.evaluate(async () =>
    (await (await navigator.clipboard.read())[0]?.getType("text/html"))?.text(),
  );
  expect(copied).toContain("<td>7 days</td>");

  await page.getByLabel("Page", { exact: true }).fill("guides/backups.txt");
  await button(page, "Download page and citations").click();
  await expect(page.getByText("Name the page like refunds.md")).toBeVisible();
  await page.getByLabel("Page", { exact: true }).fill("guides/backups.md");
  const [download] = await Promise.all([page.waitForEvent("download"), page.keyboard.press("Enter")]);
  const files = unzipSync(readFileSync(await download.path()));
  expect(Object.keys(files)).toEqual(["backups.md", ".backups.md.citations.yml"]);
  expect(strFromU8(files["backups.md"] ?? new Uint8Array())).toContain("| 7 days |");
  await expect(page.getByText("Commit both files")).toBeVisible();
  await expectAccessible(page);
  await expectFitsPhone(page);
});

test("typing survives a reload, a failed save and a closed tab", async ({
  page,
  address,
  context,
  allowConsoleError,
}) => {
  allowConsoleError(/ERR_FAILED/);
  await page.goto(`${address}/edit`);
  await typeAt(page, "Home", "Typed first. ");
  await page.reload();
  await expect(text(page)).toContainText("Typed first.");

  await page.route("**/edit", (route) => (route.request().method() === "POST" ? route.abort() : route.continue()));
  await button(page, "Save").click();
  await expect(page.getByText("The server did not answer")).toBeVisible();
  await expect(text(page)).toContainText("Typed first.");
  await page.close();

  const later = await context.newPage();
  await later.goto(`${address}/edit`);
  await button(later, "Review").click();
  await button(later, "Go on editing here").click();
  await save(later, 2);
  expect((await stored(later, address)).markdown).toContain("Typed first.");
  await later.reload();
  await expect(later.getByText("Saved as revision 2.")).toBeVisible();
  await expect(button(later, "Review")).toBeHidden();
});

test("two tabs cannot overwrite each other, and merging loses nothing", async ({ page, address, context }) => {
  const other = await context.newPage();
  await Promise.all([page.goto(`${address}/edit`), other.goto(`${address}/edit`)]);
  await typeAt(page, "Home", "Mine at the top. ");
  await typeAt(other, "Home", "Theirs at the top. ");
  await typeAt(other, "End", "\nTheirs at the end.");
  await save(other, 2);

  await button(page, "Save").click();
  await expect(page.getByText("saved revision 2 while you were editing")).toBeVisible();
  expect((await stored(page, address)).markdown).not.toContain("Mine");
  await page.reload();
  await button(page, "Review and merge").click();
  await expect(page.getByText("You both changed 1 place")).toBeVisible();
  await expectAccessible(page);
  await button(page, "Merge into my draft").click();
  await save(page, 3);
  expect((await stored(page, address)).markdown).toMatch(/Mine at the top.*Theirs at the top.*Theirs at the end/s);
});

test("a doubted sentence is marked in place until it is mended, and Export knows of unsaved changes", async ({
  page,
  address,
}) => {
  await page.goto(`${address}/edit`);
  await typeAt(page, "End", "\n3. Nobody said this.\n\n---\n");
  await button(page, "Save").click();
  await expect(page.getByRole("main").getByRole("alert")).toContainText("no horizontal rules");
  await page.getByRole("link", { name: "Export", exact: true }).click();
  await expect(page.getByText("You have unsaved changes")).toBeVisible();
  await page.getByRole("link", { name: "Go to the editor" }).click();
  await text(page).press("ControlOrMeta+End");
  for (const _ of "---\n") await page.keyboard.press("Backspace");
  await save(page, 2);

  const marked = text(page).locator("[data-mark=flagged]", { hasText: "Nobody said this" });
  await expect(marked).toBeVisible(RUN);
  await expect(text(page).getByRole("note").filter({ hasText: "Nobody said this" })).toContainText(/cit/);
  await expectAccessible(page);
  await expectFitsPhone(page);
  await marked.dblclick();
  await page.keyboard.insertText("else");
  await expect(text(page).getByRole("note").filter({ hasText: "Nobody said this" })).toBeHidden();
  await page.goto(address);
  await expect(page.locator("ol[start='3']")).toContainText("Nobody said this.");
});
