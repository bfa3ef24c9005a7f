import type { Page } from "@playwright/test";
import { closeDatabase } from "#db/client";
import { saveModels } from "#lib/models/chat/settings";
import { startFakeOpenAi } from "./fakes/openai";
import { expect, expectAccessible, test } from "./harness/test";
import { button, expectFitsPhone, finishedArticle, HANDBOOK, openBrief, RUN, startRun, TOPIC } from "./harness/writing";
import { BACKUPS, storeQuotedArticle } from "./quoted-article";

const group = (page: Page, name: string) => page.getByRole("group", { name, exact: true });

async function ask(page: Page, question: string, answer: string | RegExp): Promise<void> {
  await page.getByLabel("Your question").fill(question);
  await button(page, "Ask").click();
  await expect(page.getByRole("dialog").getByRole("region", { name: question })).toContainText(answer, RUN);
}

test("a writer changes the personas, reshapes the outline and asks questions", async ({
  app,
  page,
  allowConsoleError,
}) => {
  await app.cli("add", HANDBOOK);
  await openBrief(page, TOPIC);
  await page.getByLabel("Reader and purpose").fill("Owners who are about to leave");
  await page.getByText("Steering", { exact: true }).click();
  await page.getByLabel("Stop at the personas").check();
  await page.getByLabel("Stop at the outline").check();
  await page.getByRole("link", { name: "Add documents" }).click();
  await page.waitForURL(/library$/);
  await page.goBack();
  await expect(page.getByText("This is the brief that you were typing.")).toBeVisible();
  await expect(page.getByLabel("Reader and purpose")).toHaveValue("Owners who are about to leave");
  await startRun(page);
  const run = page.url();

  await button(page, "Start the interviews").waitFor(RUN);
  await page.getByRole("link", { name: "Articles" }).click();
  await expect(page.getByRole("list", { name: "In progress" })).toContainText("Waiting for approval");
  await page.goto(run);
  await button(group(page, "Persona 3"), "Remove").click();
  await button(group(page, "Persona 2"), "Remove").click();
  await group(page, "Persona 1").getByLabel("Name").fill("Billing editor");
  await group(page, "Persona 1").getByLabel("Focus").fill("Refunds and the final invoice");
  await button(page, "Add a persona").click();
  await page.keyboard.type("Data editor");
  await group(page, "Persona 2").getByLabel("Focus").fill("Export, retention and deletion of data");
  await expectAccessible(page);
  await expectFitsPhone(page);

  // With the server away, approving fails and loses nothing; the run still waits when it is back.
  allowConsoleError(/ERR_(CONNECTION|INCOMPLETE|EMPTY)/);
  await app.stop();
  await button(page, "Start the interviews").click();
  await expect(page.getByText("The server did not answer")).toBeVisible();
  await app.restart();
  await button(page, "Start the interviews").click();

  await expect(group(page, "Section 1")).toContainText(/\d+ facts?/, RUN);
  await button(page, "Ask a question").click();
  await ask(page, "How long does an approved refund take?", "5 to 10 business days");
  await expectAccessible(page);
  await page.keyboard.press("Escape");

  const headings = page.getByLabel("Heading", { exact: true });
  while ((await headings.count()) > 2) await button(group(page, "Section 3"), "Remove").click();
  const second = await headings.last().inputValue();
  await headings.first().fill("First things");
  await button(group(page, "Section 1"), "Move down").click();
  await button(page, "Add a section").click();
  await page.keyboard.type("Service credits for downtime");
  await page.reload();
  await expect(group(page, "Section 3")).toContainText("No facts yet");
  await group(page, "Section 3").getByText("No facts yet").click();
  await group(page, "Section 3").getByLabel("Subheadings").fill("long ".repeat(70));
  await button(page, "Write 3 sections").click();
  await expect(page.getByText("Section 3, its subheadings, entry 1: Use at most 300 characters.")).toBeVisible();
  await group(page, "Section 3").getByLabel("Subheadings").clear();
  await expectAccessible(page);
  await expectFitsPhone(page);
  await button(page, "Write 3 sections").click();

  const article = await finishedArticle(page);
  const sections = article.sections.filter(({ level }) => level === 2).map(({ heading }) => heading);
  expect(sections).toEqual([second, "First things", "Service credits for downtime"]);
  expect(article.personas.map(({ name }) => name)).toEqual([
    "Basic fact writer",
    "Billing editor",
    "Data editor",
    "Local user",
  ]);

  await page.goto(`/articles/${article.id}/research`);
  await button(page, "Ask a question").click();
  await ask(page, "Why do emperor penguins huddle?", /declined/);
  await page.getByRole("list", { name: "Suggested questions" }).getByRole("button").first().click();
  const suggested = await page.getByLabel("Your question").inputValue();
  await ask(page, suggested, "Answered.");
  await page.keyboard.press("Escape");
  const own = page.getByRole("region", { name: "Local user" });
  for (const question of ["How long does an approved refund take?", suggested])
    await expect(own).toContainText(question);
  await expect(page.getByRole("list", { name: "Gaps" })).toContainText("emperor penguins");

  await page.goto(run);
  await page.getByRole("link", { name: "Run again" }).click();
  await expect(page.getByLabel("Reader and purpose")).toHaveValue("Owners who are about to leave");
  await expect(page.getByText("Stops at the personas and the outline")).toBeVisible();
});

test("a paused run says why and resumes, and Cancel stops it at once", async ({ app, page }) => {
  const fake = await startFakeOpenAi({
    reply: ({ job }) =>
      job === "answer"
        ? {
            status: 429,
            error: {
              message: "You exceeded your current quota",
              type: "insufficient_quota",
              code: "insufficient_quota",
            },
          }
        : undefined,
  });
  try {
    await app.cli("add", HANDBOOK);
    await app.restart({ env: { ...fake.env, STORMDESK_FAST_MODEL: "no-such-model" } });
    await openBrief(page, TOPIC);
    await button(page, "Start the research").click();
    await expect(page.getByRole("main").getByRole("alert")).toContainText("no-such-model");
    await page.goto("about:blank");

    await app.restart({ env: fake.env });
    await openBrief(page, TOPIC);
    await startRun(page);
    await expect(page.getByRole("main").getByRole("alert")).toContainText(/paused.*(quota|credit)/s, RUN);
    await expectAccessible(page);

    fake.options.reply = ({ job }, usual) => (job === "section" ? { text: usual, end: "silence" } : undefined);
    await button(page, "Resume").click();
    const section = page.getByRole("region", { name: "Draft: How it works" });
    await expect(section.locator("[aria-busy]")).toBeVisible(RUN);
    await expect(section).not.toContainText("[@");
    expect(fake.requests.filter(({ job }) => job === "personas")).toHaveLength(1);

    await button(page, "Cancel").click();
    await button(page, "Cancel the run").click();
    await expect(page.getByText("This run was cancelled.")).toBeVisible();
    await expect(section).toContainText("Not written.");

    await page.getByRole("link", { name: "Articles" }).click();
    await page.getByText("Recent runs that wrote nothing").click();
    await button(page, "Delete").click();
    await button(page, "Delete the run").click();
    await expect(page.getByText("Recent runs that wrote nothing")).toBeHidden();
  } finally {
    await fake.close();
  }
});

test("a question that meets the cap goes on or is cancelled, and a failed rewrite is tried again", async ({
  app,
  page,
}) => {
  const fake = await startFakeOpenAi();
  process.env.STORMDESK_DATA = app.dataFolder;
  const { id } = await storeQuotedArticle({ ...BACKUPS, brief: { writer: "model", spendingCap: 0.0001 } });
  const priced = (model: string) => ({
    baseUrl: fake.url,
    key: fake.options.key,
    model,
    inputPrice: 10,
    outputPrice: 30,
  });
  await saveModels({ fast: priced("fake-fast"), strong: priced("fake-strong") });
  closeDatabase();
  const raiseCap = async () => {
    await page.getByLabel("Spending cap, in dollars").fill("5", RUN);
    await button(page, "Raise the cap and go on").click();
  };

  await page.goto(`/articles/${id}/research`);
  await button(page, "Ask a question").click();
  await ask(page, "When do backups run?", "would pass the spending cap");
  await button(page, "Cancel").click();
  await expect(page.getByText("Cancelled.")).toBeVisible();
  await ask(page, "How long are backups kept?", "would pass the spending cap");
  await raiseCap();
  await expect(page.getByRole("dialog")).toContainText("Answered.", RUN);

  fake.options.reply = ({ job }) => (job === "section" ? "I am sorry, but I cannot help with that." : undefined);
  await page.goto(`/articles/${id}/edit`);
  await button(page, "Rewrite").click();
  await button(page, "Rewrite the section").click();
  await raiseCap();
  const proposal = page.getByRole("region", { name: "Proposed rewrite" });
  await expect(proposal.getByRole("alert")).toContainText("No sentence of the new text cited a fact", RUN);
  await expect(button(proposal, "Keep")).toBeHidden();
  fake.options.reply = undefined;
  await button(proposal, "Try again").click();
  await raiseCap();

  await page.getByRole("link", { name: "History" }).click();
  await page.waitForURL(/history/);
  await page.getByRole("link", { name: "Edit", exact: true }).click();
  await button(proposal, "Keep").click(RUN);
  await expect(page.getByText("Saved as revision 2.")).toBeVisible();
  await expect(proposal).toBeHidden();
  await fake.close();
});
