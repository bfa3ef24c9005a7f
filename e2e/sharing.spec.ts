import { closeDatabase } from "#db/client";
import { expect, expectAccessible, test } from "./harness/test";
import { button, expectFitsPhone } from "./harness/writing";
import { MARKER, storeMarkedArticle } from "./marked-article";

test("the Share tab says what a link will show, and no response holds anything of a private source", async ({
  app,
  page,
  request,
}) => {
  process.env.STORMDESK_DATA = app.dataFolder;
  const { id } = await storeMarkedArticle();
  closeDatabase();

  await page.goto(`/articles/${id}/share`);
  const preview = page.getByRole("region", { name: "What the link will show" });
  await expect(preview).toContainText("Only as “Private document 4”");
  await page.getByLabel("Show quotes").check();
  await expect(preview).not.toContainText("Private document");
  await page.getByLabel("Show quotes").uncheck();
  await page.getByLabel("Show the research").check();
  await expect(preview).toContainText("Questions (1)");
  await expectAccessible(page);
  await expectFitsPhone(page);
  const whole = await preview.getByRole("link", { name: "See it as a reader will" }).getAttribute("href");
  await button(page, "Make a public link").click();
  const link = (await page.getByRole("link", { name: "Open", exact: true }).getAttribute("href")) ?? "";

  // The page, the data of a client-side visit, and what a chat app fetches for its card.
  const asked: Record<string, string>[] = [{}, { rsc: "1" }, { "user-agent": "Slackbot-LinkExpanding 1.0" }];
  for (const headers of asked) {
    const response = await request.get(link, { headers });
    const sent = JSON.stringify(response.headers()) + (await response.text());
    expect(sent).toContain("og:description");
    expect(sent).toContain("Buyers may withdraw");
    expect(sent.toLowerCase()).not.toContain(MARKER);
  }
  await page.goto(link);
  // Times are sent in UTC, and become local once the scripts have run.
  await expect(page.getByRole("main")).not.toContainText(" UTC");
  const shown = await page.getByRole("main").innerText();
  await page.goto(whole ?? "");
  await expect(page.getByRole("main")).toHaveText(shown, { useInnerText: true });
});
