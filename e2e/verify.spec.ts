import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { writeFiles } from "./fakes/files";
import { expect, expectAccessible, test } from "./harness/test";

test.use({ appOptions: { env: { STORMDESK_CHECKER: "off" } } });

const POLICY = "# Policy\n\n## Logs\n\nAudit logs are kept for 30 days. Every backup is encrypted at rest.";
const WRONG = "Audit logs are kept for 90 days.";
const PAGE = `# Help\n\nEvery backup is encrypted at rest.\n\nCustomers receive a free umbrella in November.\n\n${WRONG}`;

test("a page is pasted, reviewed and signed, and a folder is verified as a job", async ({ app, page }) => {
  await app.cli("add", writeFiles(join(app.dataFolder, "handbook"), { "policy.md": POLICY }));
  await page.goto("/verify");
  await page.getByLabel("The page", { exact: true }).fill(PAGE);
  await page.reload();
  await expect(page.getByLabel("The page", { exact: true })).toHaveValue(PAGE);
  await expectAccessible(page);
  await page.getByRole("button", { name: "Verify", exact: true }).click();

  const panel = page.getByRole("complementary", { name: "Review" });
  await expect(panel).toContainText("help.md, line 7");
  await expect(panel).toContainText("Policy › Logs");
  await expect(panel.locator("blockquote mark").first()).toHaveText("Audit logs are kept for 30 days.");
  await expect(panel).not.toContainText("Asked by");
  await expectAccessible(page);
  await panel.getByLabel("Note for the writer").fill("True for our plan.");
  await page.keyboard.press("Enter");
  await expect(panel.getByText("True for our plan.")).toBeVisible();
  await page.keyboard.press("a");
  await expect(panel).toContainText("umbrella");
  await page.keyboard.press("a");
  await expect(panel).toContainText("ready to be signed");
  await page.keyboard.press("s");
  await page.getByLabel("Your name").fill("Ada");
  await page.getByRole("button", { name: "Sign", exact: true }).click();
  await expect(page.getByText(/Ada signed revision 1 on/)).toBeVisible();

  await page.getByRole("button", { name: "Dismissals for CI" }).click();
  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: "Download", exact: true }).click();
  const repository = writeFiles(join(app.dataFolder, "repository"), { "docs/help.md": PAGE });
  const gate = async () => (await app.cli("verify", join(repository, "docs"))).status;
  expect(await gate()).toBe(1);
  await (await download).saveAs(join(repository, "docs", ".stormdesk-dismissed.yml"));
  expect(await gate()).toBe(0);

  await page.goto("/verify");
  await page.getByRole("button", { name: "Upload" }).click();
  const many = Array.from({ length: 6 }, (_, number) => [`part/${number}.md`, PAGE.replace("90", `${100 + number}`)]);
  const folder = writeFiles(join(app.dataFolder, "site"), Object.fromEntries(many));
  writeFileSync(join(folder, "broken.pdf"), "not a PDF");
  writeFileSync(join(folder, "cited.md"), PAGE);
  writeFileSync(join(folder, ".cited.md.citations.yml"), "format: 2");
  await page.locator("input[webkitdirectory]").setInputFiles(folder);
  await page.getByLabel("Only contradictions").check();
  await page.getByRole("button", { name: "Verify", exact: true }).click();
  await expect(page.getByText("Verified 6 pages.")).toBeVisible({ timeout: 90_000 });
  await expect(page.getByText("site/broken.pdf")).toBeVisible();
  await expect(page.getByText(".cited.md.citations.yml cannot be read as citations")).toBeVisible();
  await expect(page.getByRole("list", { name: "Contradictions" })).toContainText("site/part/");
  await expectAccessible(page);

  const job = await (await page.request.get(page.url().replace("/verify/", "/api/verify/"))).json();
  expect(job).toMatchObject({ status: "done", total: 8, passed: false });
  expect(job.pages[0]).toMatchObject({ openFlags: 1, contradictions: 1 });

  await page.goto("/verify");
  await page.getByRole("button", { name: "Paste" }).click();
  await page.getByLabel("The page", { exact: true }).fill(`${POLICY}\n\nGuests cannot sign in.`);
  await page.getByRole("button", { name: "Verify", exact: true }).click();
  await expect(page.getByText("“policy.md” is taken for this page, and left out of the evidence")).toBeVisible();
});

test("on a slow network, the form takes nothing until it can keep it", async ({ app, page }) => {
  await app.cli("add", writeFiles(join(app.dataFolder, "handbook"), { "policy.md": POLICY }));
  const scripts = Promise.withResolvers();
  await page.route("**/_next/**/*.js*", (route) => scripts.promise.then(() => route.continue()));
  await page.goto("/verify", { waitUntil: "commit" });
  const text = page.getByLabel("The page", { exact: true });
  for (const field of [
    text,
    ...["Name or path", "Verify against", "Only contradictions"].map((label) => page.getByLabel(label)),
  ])
    await expect(field).not.toBeEditable();

  scripts.resolve(null);
  await text.fill(PAGE);
  await page.getByLabel("Only contradictions").check();
  await page.reload();
  await expect(text).toHaveValue(PAGE);
  await expect(page.getByLabel("Only contradictions")).toBeChecked();
});
