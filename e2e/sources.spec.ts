import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { App } from "./harness/app";
import { stormFolder } from "./harness/storm-folder";
import { expect, expectAccessible, test } from "./harness/test";

test.use({ appOptions: { env: { STORMDESK_CHECKER: "off" } } });

function writeFolder(app: App, name: string, files: Record<string, string>): string {
  const folder = join(app.dataFolder, name);
  mkdirSync(folder, { recursive: true });
  for (const [file, text] of Object.entries(files)) writeFileSync(join(folder, file), text);
  return folder;
}

const REFUNDS = "# Refunds\n\nA refund is paid to the card that was charged. A refund takes 5 days to arrive.";
const ADDED = "A refund of an annual plan is prorated by month.";

test("a writer sees what changed in a source, updates the research and adds a new fact", async ({ app, page }) => {
  await app.cli("add", writeFolder(app, "handbook", { "refunds.md": REFUNDS }));
  const { id } = JSON.parse((await app.cli("write", "Refunds", "--format", "json")).stdout);
  await page.goto(`/articles/${id}/sources`);
  await expect(page.getByText("Every cited passage still stands")).toBeVisible();

  await app.cli("add", writeFolder(app, "handbook", { "refunds.md": `${REFUNDS.replace("5", "8")} ${ADDED}` }));
  await page.reload();
  await expect(page.locator("del").first()).toHaveText("5");
  await expect(page.locator("ins").first()).toHaveText("8");
  await expect(page.getByRole("table", { name: "Cited documents" })).toContainText("1 stale");
  await expectAccessible(page);

  await page.getByRole("button", { name: "Update research" }).click();
  await expect(page.getByText(/Updated \d stale sentences?\. Found 1 new fact\./)).toBeVisible({ timeout: 60_000 });
  await expect(page.getByText("Every cited passage still stands")).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("listitem").filter({ hasText: ADDED }).getByRole("button", { name: "Add" }).click();
  await expect(page.getByText(ADDED)).toHaveCount(0);

  await page.getByRole("link", { name: "Read", exact: true }).click();
  await expect(page.getByRole("article")).toContainText(ADDED);
  await expect(page.getByRole("article")).toContainText("8 days");
  await expect(page.getByRole("article")).not.toContainText("5 days");

  const quotes = page.locator("details", { hasText: "The quoted words" });
  await expect(quotes).not.toContainText(ADDED);
  await quotes.getByText("The quoted words").click();
  await expect(quotes).toContainText(ADDED);
  await expectAccessible(page);

  await page.goto(`/articles/${id}/export`);
  await page.getByLabel("Short references").check();
  const short = await page.request.get(
    (await page.getByRole("link", { name: "Download .md" }).getAttribute("href")) ?? "",
  );
  expect((await short.text()).match(/^\[\^.*/gm)).toContain("[^1]: Refunds (refunds.md)");

  await page.goto("/library/linked?path=/help/refunds/");
  await expect(page).toHaveURL(/library\/documents/);

  await app.cli("add", writeFolder(app, "handbook", { "refunds.md": `${REFUNDS.replace("5", "9")} ${ADDED}` }));
  expect(await app.cli("update", id)).toMatchObject({ status: 0, stdout: expect.stringContaining("takes 9 days") });
});

test("a knowledge-storm folder is uploaded, and its broken numbering is reported", async ({
  app,
  page,
  allowConsoleError,
}) => {
  allowConsoleError(/status of 4\d\d/);
  await page.goto("/import");
  await expectAccessible(page);
  const upload = async (folder: string) => {
    await page.getByLabel("The folder of one topic").setInputFiles(folder);
    await page.getByRole("button", { name: "Import and check" }).click();
  };
  await upload(writeFolder(app, "notes", { "todo.txt": "Buy honey." }));
  await expect(page.getByText(/“notes” has no text in storm_gen_article_polished.txt/)).toBeVisible();

  await upload(writeFolder(app, "Honey_bees", stormFolder({ renumbered: true })));
  await expect(page.getByRole("heading", { name: "Honey bees" })).toBeVisible();
  await expect(page.getByText(/numbering is broken/)).toBeVisible();
  await page.getByRole("link", { name: "Audit", exact: true }).click();
  await expect(page.getByText("It says “5,000”, but the source says “2,000”.").first()).toBeVisible({
    timeout: 60_000,
  });
});
