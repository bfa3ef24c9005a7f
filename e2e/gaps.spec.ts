import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { startFakeOpenAi } from "./fakes/openai";
import { expect, expectAccessible, test } from "./harness/test";
import { button, expectFitsPhone, HANDBOOK, RUN } from "./harness/writing";

test("ask, be refused, upload questions, see a gap close, and start an article from another", async ({ page, app }) => {
  const link = (name: string) => page.getByRole("link", { name, exact: true });

  await test.step("the sample is answered in one click, with its passage one more away", async () => {
    await page.goto("/");
    await button(page, "Can I get a refund on an annual plan?").click();
    await expect(page.getByRole("region", { name: "Answer" })).toContainText("30 days", RUN);
    await button(page, "Citation 1").first().click();
    await expect(page.locator("details[open] mark")).toContainText(/annual plan/i);
    await expectAccessible(page);
    await expectFitsPhone(page);
  });

  await test.step("a question outlives a reload, and is refused", async () => {
    await link("Articles").click();
    await page.waitForURL("/");
    await page.getByLabel("Your question").fill("Which Terraform versions work?");
    await page.reload();
    await button(page, "Ask").click();
    await expect(page.getByRole("heading", { name: "The sources do not say." })).toBeVisible(RUN);
    await link("the collection’s gaps").click();
  });

  const gaps = page.getByRole("list", { name: "Open gaps" }).locator("> li");
  await test.step("a help desk's export joins it", async () => {
    await page.getByText("Add or remove a file of questions").click();
    await page.getByLabel("A file of questions").setInputFiles(join(HANDBOOK, "../tickets.csv"));
    await expect(page.getByText("from “Subject” and “Description”")).toBeVisible();
    await button(page, /^Answer \d+ questions$/).click();
    await expect(gaps.filter({ hasText: "Terraform provider" })).toContainText("Which Terraform versions work?", RUN);
    await expect(gaps.filter({ hasText: "free trial" })).toHaveCount(0);
    await page.emulateMedia({ colorScheme: "dark" });
    await expectAccessible(page);
    await expectFitsPhone(page);

    const download = page.waitForEvent("download");
    await gaps.filter({ hasText: "Terraform provider" }).getByRole("link", { name: "List for an expert" }).click();
    const list = readFileSync(await (await download).path(), "utf8");
    expect(list).toContain("Is there a Terraform provider?");
    expect(list).not.toContain("cron");
  });

  await test.step("a new page closes a gap", async () => {
    const file = join(app.dataFolder, "cron.md");
    writeFileSync(file, "# Cron jobs\n\nTo schedule a cron job, open the project and choose Add schedule.");
    await app.cli("add", file, "--collection", "Larkspur handbook");
    await page.reload();
    await button(page, "Check again").click();
    await link("See which").click(RUN);
    await expect(page.getByRole("list", { name: "Closed gaps" })).toContainText("Answered in Cron jobs");
    await page.goBack();
  });

  await gaps.filter({ hasText: "Terraform provider" }).getByRole("link", { name: "Start an article" }).click();
  await expect(page.getByLabel("Topic", { exact: true })).toHaveValue(/Terraform/);
  await expect(page.getByLabel("Reader and purpose")).toHaveValue(/Is there a Terraform provider\?/);
  await button(page, "Start the research").click();
  await page.waitForURL(/\/runs\/\w+$/);
});

test("questions that stop on a spent quota say why, and go on", async ({ page, app }) => {
  const error = { message: "You exceeded your current quota", type: "insufficient_quota", code: "insufficient_quota" };
  const fake = await startFakeOpenAi({ reply: () => ({ status: 429, error }) });
  try {
    await app.cli("add", HANDBOOK);
    await app.restart({ env: fake.env });
    await page.goto("/gaps");
    const buffer = Buffer.from("Can I get a refund on an annual plan?\n");
    const field = page.getByLabel("A file of questions");
    await expect(field).toBeEnabled();
    await field.setInputFiles({ name: "questions.txt", mimeType: "text/plain", buffer });
    await page.getByLabel(/^Answer with/).check();
    await button(page, "Answer 1 question").click();
    const stopped = page.getByRole("alert").filter({ hasText: "Stopped after 0 of 1 question" });
    await expect(stopped).toContainText(/quota|credit/);

    fake.options.reply = undefined;
    await button(stopped, "Resume").click();
    await expect(stopped).toBeHidden();
    await expect(page.getByRole("main")).toContainText("answers every question so far", RUN);
  } finally {
    await fake.close();
  }
});
