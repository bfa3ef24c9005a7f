import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Locator, Page } from "@playwright/test";
import { STORM_FILES } from "#lib/domain/article/storm-files";
import { type FakeRequest, startFakeOpenAi } from "./fakes/openai";
import { labelledLines } from "./fakes/play";
import { invitation, join as joinTeam, turnAccountsOn } from "./harness/accounts";
import type { App } from "./harness/app";
import { expect, expectAccessible, test } from "./harness/test";

const REFUND = "An annual plan is refunded in full within 30 days of purchase if traffic stayed under 100 GB.";
const OVERSTATED = "An annual plan is refunded in full within 30 days of purchase.";
const KEPT = "Your data is kept for 45 days after you cancel the account.";
const POLICY = `# Cancelling an account

Only an owner can cancel an account. You cancel an account from its billing page.
${REFUND} ${KEPT} API keys stop working as soon as you cancel the account.
`;

async function addPolicy(app: App, text: string): Promise<void> {
  const folder = join(app.dataFolder, "handbook");
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "cancelling.md"), text);
  expect(await app.cli("add", folder)).toMatchObject({ status: 0 });
}

/** A model that learns every sentence, then drops a condition from one and invents another. */
function carelessly({ job, input }: FakeRequest, usual: string): string {
  const lines = labelledLines(input);
  if (job === "answer")
    return JSON.stringify({ facts: lines.map(({ label, text }) => ({ labels: [label], statement: text })) });
  if (job === "lead") {
    const lead = lines
      .filter(({ text }) => text.startsWith("Only an owner"))
      .map(({ label, text }) => ({ labels: [label], sentence: text }));
    return JSON.stringify({ title: "Cancelling an account", lead, repeats: [] });
  }
  return job === "section" && usual.includes(REFUND)
    ? `${usual.replace(REFUND, OVERSTATED)}\n\nSupport will call you.`
    : usual;
}

async function writeArticle(app: App): Promise<string> {
  const model = await startFakeOpenAi({ reply: carelessly });
  await app.restart({ env: model.env });
  await addPolicy(app, POLICY);
  const written = await app.cli(
    "write",
    "Cancelling an account",
    "--perspectives",
    "0",
    "--turns",
    "1",
    "--format",
    "json",
  );
  await model.close();
  expect(written).toMatchObject({ status: 0 });
  return `/articles/${JSON.parse(written.stdout).id}`;
}

const chosen = (page: Page) => page.locator("[data-sentence][aria-current]");
const saved = (page: Page) => expect(page.locator("[aria-busy=true]")).toHaveCount(0);

async function tabToAndPress(page: Page, target: Locator): Promise<void> {
  await expect(target).toBeVisible();
  for (let presses = 0; presses < 80; presses++) {
    if (await target.evaluate((element) => element === document.activeElement)) return page.keyboard.press("Enter");
    await page.keyboard.press("Tab");
  }
  throw new Error("The keyboard does not reach it.");
}

async function acceptWhatIsLeft(page: Page): Promise<void> {
  // Without waiting for the server: no decision may be lost to quick fingers.
  while ((await chosen(page).count()) > 0) await page.keyboard.press("a");
  await saved(page);
  await expect(page.getByText("Nothing needs a look")).toBeVisible();
}

async function sign(page: Page, revision: number, askedForName = false): Promise<void> {
  await expect(page.getByText("is ready to be signed")).toBeVisible();
  await page.keyboard.press("s");
  if (askedForName) {
    await expect(page.getByLabel("Your name")).toBeFocused();
    await page.keyboard.type("Signer");
    await page.keyboard.press("Enter");
  }
  await expect(page.getByText(`Signer signed revision ${revision} on`)).toBeVisible();
}

/** Shortcuts work once the page's scripts have run, which is also when a chosen sentence gets its own address. */
async function openDesk(page: Page, address: string): Promise<void> {
  await page.goto(`${address}/audit`);
  await expect(page).toHaveURL(/sentence=/);
}

test("a reviewer triages, mends and signs by keyboard, then follows a changed source", async ({ app, page }) => {
  const address = await writeArticle(app);
  const panel = page.getByRole("complementary", { name: "Review" });
  await openDesk(page, address);

  await test.step("the worst sentence comes first, with its trail, and bars a sign-off", async () => {
    await expect(chosen(page)).toContainText(OVERSTATED);
    await expect(panel).toContainText("Partly supported");
    await expect(panel.locator("mark")).toHaveText(["if traffic stayed under 100 GB", REFUND]);
    await expect(panel).toContainText("Basic fact writer, turn 1");
    await expectAccessible(page);
    await page.keyboard.press("s");
    await expect(page.getByRole("dialog")).toContainText("1 flagged sentence is not accepted");
    await page.keyboard.press("Escape");
  });

  await test.step("a rejection and its note are saved as they are made", async () => {
    await page.keyboard.press("r");
    await page.keyboard.press("c");
    await page.keyboard.type("Add the traffic condition.");
    await saved(page);
    await openDesk(page, address);
    await expect(panel.getByLabel("Note for the writer")).toHaveValue("Add the traffic condition.");
    await page.keyboard.press("c");
    await page.keyboard.press("Enter");
    await expect(panel.getByText("Add the traffic condition.")).toBeVisible();
    await saved(page);
    await openDesk(page, address);
    await expect(panel).toContainText("Rejected by");
    await expect(panel).toContainText("Add the traffic condition.");
  });

  await test.step("the source's words mend it, and are checked", async () => {
    await page.keyboard.press("w");
    await expect(chosen(page)).toContainText(REFUND);
    await expect(panel.getByText("Quoted", { exact: true })).toBeVisible();
    await expect(panel).toContainText("stays rejected until a reviewer accepts it");
    await expect(panel).toContainText("Add the traffic condition.");
    await expect(panel.locator("ins").first()).toContainText("if traffic");
  });

  await test.step("spot checks and a bulk decision lead to a sign-off", async () => {
    await acceptWhatIsLeft(page);
    await page.keyboard.press("b");
    await expect(page.locator("[data-standing=sound]")).toHaveCount(0);
    await sign(page, 2, true);
    const { review } = await (await page.request.get(`/api${address}`)).json();
    expect(review).toMatchObject({ state: "signed", signOff: { revision: 2 } });
    expect(review.decisions).toContainEqual(expect.objectContaining({ decision: "accepted", bulk: true }));
  });

  await test.step("exactly the sentence whose source changed goes stale", async () => {
    await addPolicy(app, POLICY.replace("45 days", "60 days"));
    await openDesk(page, address);
    await expect(page.locator("[data-standing=stale]")).toHaveText([new RegExp(KEPT)]);
    await expect(page.getByText("The sign-off is out of date")).toBeVisible();
    await expect(panel.locator("del")).toHaveText("45");
    await expect(panel.locator("ins")).toHaveText("60");
    await expectAccessible(page);
  });

  await test.step("updating the research changes that sentence, and the others keep their decisions", async () => {
    await page.keyboard.press("w");
    const undecided = page.locator("[data-sentence]:not([data-standing=accepted])");
    await expect(undecided).toHaveText([KEPT.replace("45", "60")]);
    await page.keyboard.press("j");
    await expect(chosen(page)).toContainText("60 days");
    await acceptWhatIsLeft(page);
    await sign(page, 3);
    await expect(page.getByText("out of date")).toHaveCount(0);
  });

  await test.step("the audit downloads as CSV", async () => {
    const download = page.waitForEvent("download");
    await tabToAndPress(page, page.getByRole("link", { name: "Download the audit as CSV" }));
    expect(readFileSync(await (await download).path(), "utf8")).toContain('"accepted in bulk"');
  });
});

test("a reader follows a citation, and a fixed link outlives a restored sentence", async ({
  app,
  page,
  newVisitor,
}) => {
  const address = await writeArticle(app);
  await page.goto(address);
  await expectAccessible(page);
  await page.getByRole("link", { name: "Citation 1", exact: true }).first().click();
  const evidence = page.getByRole("complementary", { name: "Evidence" });
  await expect(evidence.locator("mark")).toHaveText("Only an owner can cancel an account.");
  await expectAccessible(page);
  await evidence.getByRole("link", { name: "open in the document" }).click();
  await expect(page).toHaveURL(/library\/documents/);
  await expect(page.locator("mark")).toHaveText("Only an owner can cancel an account.");

  await openDesk(page, address);
  await page.getByRole("button", { name: "Restore" }).click();
  await expect(page.locator("[data-standing=flagged]", { hasText: "Support will call you." })).toContainText("Uncited");

  const reader = await newVisitor({ javaScriptEnabled: false, viewport: { width: 390, height: 844 } });
  await reader.goto(`${address}?revision=1`);
  await expect(reader.getByText("This is revision 1 of 2.")).toBeVisible();
  await expect(reader.getByRole("article")).not.toContainText("Support will call you.");
  await reader.getByRole("link", { name: "Citation 1", exact: true }).first().click();
  await expect(reader.locator(":target")).toBeInViewport();
  expect((await reader.request.get(`${address}?revision=9`)).status()).toBe(404);
});

test("a reviewer who cannot edit suggests wording and returns the article", async ({
  app,
  page: writer,
  newVisitor,
  allowConsoleError,
}) => {
  allowConsoleError(/ERR_INTERNET_DISCONNECTED/);
  const address = await writeArticle(app);
  const reviewer = await newVisitor();
  const admin = await newVisitor();
  await joinTeam(admin, await turnAccountsOn(app), "Admin");
  await joinTeam(writer, await invitation(admin, "writer"), "Writer");
  await joinTeam(reviewer, await invitation(admin, "reviewer"), "Reviewer");
  await openDesk(reviewer, address);
  const panel = reviewer.getByRole("complementary", { name: "Review" });

  await test.step("what could not be saved says so, and the note is kept", async () => {
    await reviewer.context().setOffline(true);
    await reviewer.keyboard.press("r");
    await reviewer.keyboard.press("c");
    await reviewer.keyboard.type("See the condition.");
    await reviewer.keyboard.press("Enter");
    await expect(panel.getByRole("alert")).toContainText("That was not saved");
    await expect(panel.getByLabel("Note for the writer")).toHaveValue("See the condition.");
    await expect(panel).not.toContainText("Rejected by");
  });

  await test.step("an acceptance that fails after the cursor has moved on names its own sentence", async () => {
    await reviewer.keyboard.press("a");
    await expect(chosen(reviewer)).not.toContainText(OVERSTATED);
    await expect(panel.getByRole("alert")).toContainText(OVERSTATED);
    await reviewer.context().setOffline(false);
    await panel.getByRole("button", { name: "Go back to it" }).click();
    await expect(chosen(reviewer)).toContainText(OVERSTATED);
  });

  await reviewer.keyboard.press("w");
  await expect(panel).toContainText("Reviewer suggests");
  await expect(reviewer.getByRole("button", { name: /Apply this wording|Restore/ })).toHaveCount(0);
  await reviewer.locator("[data-sentence]", { hasText: KEPT }).click({ position: { x: 2, y: 8 } });
  await reviewer.keyboard.press("r");
  await saved(reviewer);
  await reviewer.keyboard.press("t");
  await reviewer.getByRole("dialog").getByLabel("Note for the writer").fill("One sentence");
  await reviewer.keyboard.press("Escape");
  await expect(reviewer.getByLabel("Note for the writer")).toHaveCount(1);
  await reviewer.keyboard.press("t");
  await expect(reviewer.getByRole("dialog").getByLabel("Note for the writer")).toBeFocused();
  await reviewer.keyboard.type(" overstates.");
  await reviewer.keyboard.press("Control+Enter");
  await expect(reviewer.getByText("Returned for changes by Reviewer")).toBeVisible();

  await openDesk(writer, address);
  await expect(writer.getByText("One sentence overstates.").first()).toBeVisible();
  await test.step("it opens on the rejection, which the writer can answer and not lift", async () => {
    await expect(chosen(writer)).toContainText(KEPT);
    await expect(writer.getByRole("button", { name: /^(Accept|Undo) [AU]$/ })).toHaveCount(0);
    await writer.getByLabel("Reply to the reviewer").fill("The policy says so.");
    await writer.keyboard.press("Enter");
    await expect(writer.getByText("It has been answered since")).toBeVisible();
    await writer.keyboard.press("j");
  });
  await writer.getByRole("button", { name: "Apply this wording" }).click();
  await expect(chosen(writer)).toContainText(REFUND);
  await writer.keyboard.press("e");
  await writer.getByLabel("New wording").fill(REFUND.replace("An annual", "Any annual"));
  await writer.getByRole("button", { name: "Save as revision 3" }).click();
  await expect(chosen(writer)).toContainText("Any annual plan");
  await writer.getByRole("button", { name: "Send for review" }).click();
  await writer.getByRole("dialog").getByRole("button", { name: "Send for review" }).click();
  await expect(writer.getByText("In review", { exact: true })).toBeVisible();

  await test.step("a note that was being typed outlives its sentence", async () => {
    await reviewer.keyboard.press("j");
    await expect(panel.getByLabel("Note for the writer")).toHaveValue("See the condition.");
    await reviewer.keyboard.press("a");
    await expect(panel.getByText("Not sent: See the condition.")).toBeVisible();
    await expectAccessible(reviewer);
  });
});

test("on 70 sentences, a key for each flag and each sample and one more make a sign-off", async ({ app, page }) => {
  const sections = Array.from({ length: 7 }, (_, section) =>
    Array.from({ length: 10 }, (_, line) => `Rule ${section * 10 + line + 1} applies to every account.`),
  );
  const snippets = sections.flat();
  const cited = (text: string) =>
    /^Rule (3|14|15|62) /.test(text) ? text : text.replace(".", `[${snippets.indexOf(text) + 1}].`);
  const sources = snippets.map((text, at) => ({
    url: `https://rules.example/${at}`,
    title: "Rules",
    snippets: [text],
  }));
  const files = {
    [STORM_FILES.draft]: sections
      .map((lines, at) => `# Part ${"ABCDEFG"[at]}\n${lines.map(cited).join(" ")}`)
      .join("\n"),
    [STORM_FILES.references]: JSON.stringify({
      url_to_unified_index: Object.fromEntries(sources.map(({ url }, at) => [url, at + 1])),
      url_to_info: Object.fromEntries(sources.map((source) => [source.url, source])),
    }),
  };
  const folder = join(app.dataFolder, "Rules");
  mkdirSync(folder);
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  const { id } = JSON.parse((await app.cli("import", folder, "--format", "json")).stdout);
  await page.goto("/settings/account");
  await expect(page.getByText("npm run -s cli -- serve --public-url")).toBeVisible();
  await page.getByLabel("Name", { exact: true }).fill("Signer");
  await page.getByRole("button", { name: "Save the name" }).click();
  await expect(page.getByText("Saved.")).toBeVisible();

  await openDesk(page, `/articles/${id}`);
  await expect(page.locator("[data-sentence]")).toHaveCount(70);
  await expect(page.locator("[data-standing=flagged]")).toHaveCount(4);
  for (const key of [...Array(4 + sections.length).fill("a"), "s"]) await page.keyboard.press(key);
  await expect(page.getByText("Signer signed revision 1 on")).toBeVisible();
});
