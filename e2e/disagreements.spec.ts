import { closeDatabase } from "#db/client";
import { ensureCollection } from "#db/library/collections";
import { contradicts } from "#lib/checking/contradicts";
import { addFile } from "#lib/library/add-file";
import { checkArticle } from "#lib/review/check-article";
import { articleToReview } from "./harness/article-to-review";
import { expect, expectAccessible, test } from "./harness/test";
import { button, expectFitsPhone } from "./harness/writing";

const refunds = (days: number) => `You can ask for a refund within ${days} days of a purchase.`;

test("two documents disagree: it is found, settled from an article's flag, and gone once mended", async ({
  app,
  page,
  request,
}) => {
  process.env.STORMDESK_DATA = app.dataFolder;
  test.skip((await contradicts(refunds(30), refunds(60))) === null, "The checker's models cannot be downloaded.");
  const { id: collectionId } = await ensureCollection("default");
  const add = (origin: string, text: string) =>
    addFile({ collectionId, origin, bytes: Buffer.from(text), replace: true });
  await add("faq.md", `# FAQ\n\n${refunds(60)}`);
  await add("billing.md", `# Billing\n\n${refunds(30)}`);
  const articleId = await articleToReview(`# Refunds\n\n${refunds(30)}`, `${refunds(30)}[@1]`);

  await page.goto(`/library/${collectionId}`);
  await page.getByRole("link", { name: "Disagreements" }).click();
  await button(page, "Compare the documents").click();
  await expect(page.getByRole("status")).toContainText("3 documents compared on", { timeout: 60_000 });
  const entry = page.getByRole("list", { name: "Disagreements" }).getByRole("listitem");
  await expect(entry.getByRole("heading", { level: 2 })).toHaveText("“30 days” or “60 days”?");
  await expect(entry).toContainText("Also in 1 other place");
  await expectAccessible(page);
  await expectFitsPhone(page);

  await checkArticle(articleId);
  await page.goto(`/articles/${articleId}/audit`);
  await page.getByRole("link", { name: "Settle it" }).click();
  await page.getByLabel("Why").fill("The FAQ is out of date.");
  await page.reload();
  await expect(page.getByLabel("Why")).toHaveValue("The FAQ is out of date.");
  await button(page, "The first is right").click();
  await expect(entry).toContainText("This leaves the list when the second is mended");
  const settled = page.url();
  await page.goto(`/articles/${articleId}/audit`);
  await expect(page.getByText("Settled: the cited source is right. “The FAQ is out of date.”")).toBeVisible();

  const { status, stdout } = await app.cli("disagreements", "--json");
  const line = JSON.parse(stdout);
  expect([status, line]).toMatchObject([1, { state: "to-mend", second: [{ origin: "faq.md", atIssue: "60 days" }] }]);
  expect((await request.delete(`/api/disagreements/${line.id}`)).status()).toBe(204);
  expect((await request.put(`/api/disagreements/${line.id}`, { data: { right: "both" } })).status()).toBe(204);
  expect(await (await request.get("/api/disagreements")).json()).toMatchObject({
    status: "done",
    disagreements: [{ state: "dismissed" }],
  });

  await add("faq.md", `# FAQ\n\n${refunds(30)}`);
  closeDatabase();
  await page.goto(settled);
  await expect(page.getByText("This disagreement is gone")).toBeVisible();
});
