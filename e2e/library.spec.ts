import { rmSync } from "node:fs";
import { join } from "node:path";
import type { Locator, Page } from "@playwright/test";
import { type Files, longPdf, pdfOf, writeFiles, zipOf } from "./fakes/files";
import { expect, expectAccessible, test } from "./harness/test";

const HANDBOOK = {
  "refund/index.md":
    "# Refunds\n\nAnnual plans are refunded within 30 days. See the [terms](../terms.md).\n\n<script>alert(1)</script>\n\n--8<-- 'fees.md'",
  "backups.md": "# Backups\n\nBackups are kept for 30 days.\n\n## Restoring\n\n1. Open **Backups**.\n2. Choose a day.",
  "terms.md": "# Terms\n\nBe kind.",
  "logo.png": "picture",
};

const button = (within: Page | Locator, name: string) => within.getByRole("button", { name, exact: true });
const report = (page: Page) => page.getByRole("region", { name: "Upload" });
const documents = (page: Page) => page.getByRole("table", { name: "Documents" });

async function choose(page: Page, name: string, files: string | Files): Promise<void> {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, name).click()]);
  await chooser.setFiles(
    typeof files === "string"
      ? files
      : Object.entries(files).map(([name, held]) => ({ name, mimeType: "", buffer: Buffer.from(held) })),
  );
}

async function newCollection(page: Page): Promise<void> {
  await page.goto("/library");
  await expect(page.getByText("The library is empty")).toBeVisible();
  await button(page, "New collection").click();
  await page.getByLabel("Name").fill("Handbook");
  await button(page, "Create").click();
  await expect(page.getByRole("heading", { name: "Handbook" })).toBeVisible();
}

test("a folder is added, added again with a preview, and published under a base address", async ({ page }, info) => {
  const folder = writeFiles(info.outputPath("handbook"), HANDBOOK);
  await newCollection(page);
  await choose(page, "Choose a folder", folder);
  await expect(report(page)).toContainText("3 added, 1 skipped");
  await expect(documents(page)).toContainText("refund/index.md");
  await expectAccessible(page);

  rmSync(join(folder, "terms.md"));
  writeFiles(folder, { "backups.md": HANDBOOK["backups.md"].replace("30", "90"), "support.txt": "Write to us." });
  await choose(page, "Choose a folder", folder);
  await expect(report(page)).toContainText("Nothing is stored yet: 1 new, 1 changed, 1 gone, 1 unchanged.");
  await expectAccessible(page);
  await expect(documents(page)).not.toContainText("support.txt");
  await page.getByLabel("Remove 1 document").check();
  await button(page, "Apply changes").click();
  await expect(report(page)).toContainText("1 added, 1 changed, 1 unchanged, 1 gone");
  await expect(documents(page)).not.toContainText("terms.md");

  await button(page, "Name and address").click();
  await page.getByLabel("Public base address").fill("https://docs.example.com/handbook/");
  await button(page, "Save").click();
  await expect(page.getByText("published at https://docs.example.com/handbook/")).toBeVisible();
  await documents(page).getByRole("link", { name: "Refunds" }).click();
  await expect(page.getByText(/Includes were left out.*fees\.md/)).toBeVisible();
  await expect(page.getByRole("link", { name: "terms" })).toHaveAttribute(
    "href",
    "https://docs.example.com/handbook/terms",
  );
  await expectAccessible(page);

  await page.getByRole("link", { name: "Handbook" }).click();
  await documents(page).getByRole("link", { name: "Backups" }).click();
  await page.getByRole("link", { name: "what changed" }).click();
  await expect(page.locator("del")).toHaveText("30");
  await expect(page.locator("ins")).toHaveText("90");
  await expectAccessible(page);
});

test("bad files are refused with their cause, and a name that is taken is never replaced unasked", async ({ page }) => {
  await newCollection(page);
  await choose(page, "Choose files", {
    "scan.pdf": pdfOf([[]]),
    "empty.txt": "",
    "index.md": "# Refunds\n\nWithin 30 days.",
  });
  await expect(report(page)).toContainText("1 added, 2 refused", { timeout: 90_000 });
  await expect(report(page).getByRole("listitem").filter({ hasText: "scan.pdf" })).toContainText("OCR");
  await expect(report(page).getByRole("listitem").filter({ hasText: "empty.txt" })).toContainText("The file is empty");

  const dataTransfer = await page.evaluateHandle(() => {
    const dropped = new DataTransfer();
    dropped.items.add(new File(["# Cancelling\n\nAt any time."], "index.md"));
    return dropped;
  });
  await page.getByText("Drop files or a folder here").dispatchEvent("drop", { dataTransfer });
  await expect(report(page)).toContainText("Name taken");
  await button(page, "Keep both").click();
  await expect(documents(page).getByRole("row")).toContainText([
    "Document",
    "Cancellingindex (2).md",
    "Refundsindex.md",
  ]);

  await choose(page, "Choose files", { "more.zip": zipOf({ "a/b.md": "Zipped." }) });
  await button(page, "Apply changes").click();
  await expect(documents(page)).toContainText("a/b.md");

  await page.setViewportSize({ width: 390, height: 800 });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(390);
  await page.getByLabel("Search this collection").fill("refunds");
  await button(page, "Search").click();
  await expect(page.getByText("Within 30 days.").first()).toBeVisible();
});

test("Apply removes nothing unasked, after a failed upload, or over a colleague's change", async ({
  page,
  request,
  allowConsoleError,
}, info) => {
  allowConsoleError(/ERR_FAILED/);
  await newCollection(page);
  await choose(page, "Choose a folder", writeFiles(info.outputPath("one/docs"), HANDBOOK));
  await expect(report(page)).toContainText("3 added");
  await choose(page, "Choose a folder", writeFiles(info.outputPath("other/docs"), { "menu.md": "Soup." }));
  await expect(report(page)).toContainText("Is this the same folder?");
  await expect(page.getByLabel("Remove 3 documents")).not.toBeChecked();
  await expectAccessible(page);

  const colleague = await request.post(`/api${new URL(page.url()).pathname}?origin=terms.md&folder=docs`, {
    data: Buffer.from("Be kinder."),
  });
  expect(await colleague.text()).toContain("changed");
  await page.getByLabel("Remove 3 documents").check();
  await button(page, "Apply changes").click();
  await expect(report(page)).toContainText("terms.md got a new version");

  await page.route("**/api/library/**", (route) => route.abort());
  await page.getByLabel("Remove 3 documents").check();
  await button(page, "Apply changes").click();
  await expect(report(page)).toContainText("Nothing was removed, because 1 file could not be added");
  await page.reload();
  await expect(documents(page).getByRole("row")).toHaveCount(4);
});

test("a citation opens page 31 highlighted, and still does after a new version and after deletion", async ({
  page,
  app,
}, info) => {
  const fact = "The backup generator has diesel fuel for 72 hours.";
  const folder = writeFiles(info.outputPath("manuals"), { "manual.pdf": longPdf(fact) });
  expect(await app.cli("add", folder)).toMatchObject({ status: 0, stdout: "default: 1 added\n" });
  expect((await app.cli("read", join(folder, "manual.pdf"))).stdout).toContain(fact);
  const article = JSON.parse(
    (await app.cli("write", "Diesel fuel for the backup generator", "--format", "json")).stdout,
  );
  const { passageId, start, end } = article.facts.find(({ quote }: { quote: string }) => quote.includes(fact));
  const passage = article.passages.find(({ id }: { id: string }) => id === passageId);
  expect(passage.page).toBe(31);

  const citation = `/library/documents/${passage.documentId}?passage=${passageId}&start=${start}&end=${end}`;
  const opensQuote = async () => {
    await page.goto(citation);
    await expect(page.locator("mark", { hasText: fact })).toBeInViewport();
    await expect(page.getByText("Page 31", { exact: true })).toBeInViewport();
  };
  await opensQuote();
  await expect(page.getByRole("link", { name: article.title })).toHaveAttribute("href", `/articles/${article.id}`);

  await choose(page, "Upload new version", { "notes.txt": "" });
  await expect(page.getByText("notes.txt: The file is empty")).toBeVisible();
  await choose(page, "Upload new version", { "manual-2.pdf": longPdf(fact.replace("72", "48")) });
  await expect(page.getByText("Stored as version 2.")).toBeVisible();
  await button(page, "Remove").click();
  await button(page, "Remove document").click();
  await expect(page.getByText("This document has been removed.")).toBeVisible();
  await expect(button(page, "Erase")).toHaveCount(0);

  await page.getByRole("link", { name: "default" }).click();
  await button(page, "Delete").click();
  await button(page, "Delete collection").click();
  await expect(page.getByText("The library is empty")).toBeVisible();
  await opensQuote();
});
