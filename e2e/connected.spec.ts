import { pathToFileURL } from "node:url";
import { commit, git } from "./fakes/repository";
import { scanOf } from "./fakes/scans";
import { expect, expectAccessible, test } from "./harness/test";
import { button, expectFitsPhone, RUN } from "./harness/writing";

const refunds = (days: number) => `# Refunds\n\nAnnual plans are refunded in full within ${days} days of payment.`;

test("a repository with a scan is connected, cited, synced and disconnected", async ({ page, app }, info) => {
  const repository = info.outputPath("handbook");
  const scan = await scanOf([[72, 100, "Refunds of annual plans are paid to the card within 5 working days.", 12]]);
  const first = commit(repository, { "refunds.md": refunds(30), "hours.md": "We open at nine.", "letter.jpg": scan });
  git(repository, "remote", "add", "origin", "git@git.example.com:team/handbook.git");

  await page.goto("/library");
  await button(page, "New collection").click();
  await page.getByLabel("Name").fill("default");
  await button(page, "Create").click();
  await button(page, "Connect a source").click();
  await page.getByLabel("Repository address").fill(pathToFileURL(repository).href);
  await page.getByLabel("Branch or tag").fill("trunk");
  await page.getByLabel("Read pictures too").check();
  await expectAccessible(page);
  await button(page, "Connect and sync").click();
  const card = page.getByRole("region", { name: /^Source / });
  await expect(card).toContainText("no branch or tag “trunk”", RUN);
  await button(card, "Change").click();
  await page.getByLabel("Branch or tag").fill("main");
  await button(page, "Save and sync").click();
  await expect(card).toContainText(`3 added at commit ${first.slice(0, 7)}`, RUN);
  const library = page.url();

  const written = await app.cli("write", "Refunds of annual plans", "--perspectives", "0", "--format", "json");
  const { id } = JSON.parse(written.stdout);
  await page.goto(`/articles/${id}`);
  const references = page.getByRole("region", { name: "References" });
  await expect(references).toContainText("recognised text");
  const link = `https://git.example.com/team/handbook/blob/${first}/refunds.md`;
  await expect(page.locator(`a[href="${link}"]`)).toHaveText(`commit ${first.slice(0, 7)}`);
  await references.getByRole("link", { name: "letter", exact: true }).click();
  await expect(page.getByRole("img", { name: "Page 1 as it was scanned" })).toHaveJSProperty("naturalWidth", 1275);
  await expectAccessible(page);

  commit(repository, { "refunds.md": refunds(14) }, ["hours.md"]);
  await page.goto(library);
  await button(card, "Sync now").click();
  await expect(card).toContainText("1 changed, 1 unchanged, 1 gone", RUN);
  await expect(card.getByRole("listitem").filter({ hasText: "hours.md" }).first()).toContainText("Retired");
  await expectAccessible(page);
  await expectFitsPhone(page);
  await page.goto("/?queue=stale");
  await expect(page.locator(`a[href^="/articles/${id}"]`).first()).toBeVisible();

  const { sources } = await (await page.request.get("/api/sources")).json();
  expect(sources).toMatchObject([{ kind: "git", branch: "main", every: "day", documents: 2 }]);
  expect(await app.cli("sync")).toMatchObject({ status: 0, stdout: expect.stringContaining("2 unchanged") });
  await page.goto(library);
  await button(card, "Disconnect").click();
  await button(page.getByRole("dialog"), "Disconnect").click();
  await expect(card).toBeHidden();
  await expect(page.getByRole("table", { name: "Documents" })).toContainText("refunds.md");
  expect((await app.cli("sync")).status).toBe(1);
});
