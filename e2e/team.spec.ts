import type { Page } from "@playwright/test";
import type { ArticleJson } from "#lib/export/json";
import { invitation, join, makeToken, PASSWORD, shownSecret, turnAccountsOn } from "./harness/accounts";
import { expect, expectAccessible, test } from "./harness/test";

const TOPIC = "What happens to your account when you cancel";

const button = (page: Page, name: string | RegExp) => page.getByRole("button", { name, exact: true });
const link = (page: Page, name: string) => page.getByRole("link", { name, exact: true });

async function signIn(page: Page, name: string, password = PASSWORD): Promise<void> {
  await page.getByLabel("Email").fill(`${name}@example.com`);
  await page.getByLabel("Password").fill(password);
  await button(page, "Sign in").click();
}

async function share(writer: Page, articleId: string, revision: string, shown: string[]): Promise<string> {
  await writer.goto(`/articles/${articleId}/share`);
  const links = link(writer, "Open");
  await writer.getByLabel("It shows").selectOption(revision);
  const before = await links.count();
  for (const label of shown) await writer.getByLabel(label).check();
  await button(writer, "Make a public link").click();
  await expect(links).toHaveCount(before + 1);
  return (await links.first().getAttribute("href")) ?? "";
}

test("an admin, a writer, a reviewer and a signed-out reader", async ({
  app,
  page: admin,
  newVisitor,
  allowConsoleError,
}) => {
  test.slow();
  allowConsoleError(/status of 40[34]/);
  const [writer, reviewer] = [await newVisitor(), await newVisitor()];
  const reader = await newVisitor({ javaScriptEnabled: false });

  await app.cli("add", "samples/larkspur/account");
  const article: ArticleJson = JSON.parse((await app.cli("write", TOPIC, "--words", "300", "--format", "json")).stdout);
  const address = `/articles/${article.id}`;

  await test.step("the first admin finds what was made before accounts, and invites the others", async () => {
    const first = await turnAccountsOn(app);
    await admin.goto(first);
    await expectAccessible(admin);
    await join(admin, first, "Admin");
    await expect(link(admin, article.title)).toBeVisible();
    await join(writer, await invitation(admin, "writer"), "Writer");
    await join(reviewer, await invitation(admin, "reviewer"), "Reviewer");
    await expectAccessible(admin);
    await reader.goto(first);
    await expect(reader.getByRole("heading", { name: "This link no longer works" })).toBeVisible();
  });

  await test.step("somebody signed out gets nothing", async () => {
    const tabs = ["", "/audit", "/edit", "/research", "/history", "/sources", "/share"].map((tab) => address + tab);
    for (const path of ["/", "/new", "/library", "/settings", "/settings/team", ...tabs]) {
      for (const headers of [{}, { rsc: "1" }] as Record<string, string>[]) {
        const body = await (await reader.request.get(path, { headers })).text();
        expect(body, path).toContain("sign-in");
        expect(body, path).not.toContain(article.title);
      }
    }
    for (const path of [
      `/api${address}`,
      `/api${address}/export?format=md`,
      `${address}/audit/csv`,
      "/api/runs/a/events",
    ]) {
      expect((await reader.request.get(path)).status(), path).toBe(401);
    }
    expect((await reader.request.post("/api/auth/sign-up/email")).status()).toBe(404);
    expect((await reader.request.get("/api/health")).status()).toBe(200);
  });

  await test.step("each role is offered only what it may do", async () => {
    for (const path of ["/", "/library", address, `${address}/research`, `${address}/history`, `${address}/share`]) {
      await reviewer.goto(path);
      await expect(reviewer.getByRole("heading", { level: 1 })).toBeVisible();
      // Anyone may ask the library, but a question to an article's expert is a run.
      const asksLibrary = reviewer
        .getByRole("navigation", { name: "Main" })
        .or(reviewer.getByRole("form", { name: "Ask the library" }));
      const offered = reviewer.getByRole("link").or(reviewer.getByRole("button"));
      const writes = /^\s*(New article|Edit|Run again|Archive|Delete|Restore|Ask|Add documents|Make a public link)\s*$/;
      const allowed = await asksLibrary.getByText("Ask", { exact: true }).count();
      await expect(offered.filter({ hasText: writes }), path).toHaveCount(allowed);
    }
    for (const [page, path] of [
      [reviewer, "/new"],
      [reviewer, `${address}/edit`],
      [writer, "/settings/team"],
    ] as const) {
      await page.goto(path);
      await expect(page.getByRole("heading", { name: "Your role cannot open this page" }), path).toBeVisible();
    }
    await expectAccessible(writer);
  });

  const signed = await share(writer, article.id, "signed", ["Show quotes", "Show the research"]);
  const discreet = await share(writer, article.id, "1", []);
  await expectAccessible(writer);

  await test.step("the reviewer signs in their own name", async () => {
    await reader.goto(signed);
    await expect(reader.getByRole("heading", { name: "This article is waiting for review" })).toBeVisible();
    await reviewer.goto(`${address}/audit`);
    await expect(reviewer).toHaveURL(/sentence=/);
    await expect(button(reviewer, /^Suggest E/)).toBeVisible();
    await expect(button(reviewer, /^Reword/)).toHaveCount(0);
    while (await button(reviewer, /^Accept A$/).count()) await reviewer.keyboard.press("a");
    await button(reviewer, "Sign off revision 1").click();
    await button(reviewer, "Sign as Reviewer").click();
    await expect(reviewer.getByText("signed revision 1 on")).toBeVisible();
  });

  await test.step("the reader needs neither an account nor scripts", async () => {
    await reader.goto(signed);
    await expect(reader).toHaveTitle(article.title);
    await expect(reader.locator('head meta[property="og:description"]')).toHaveAttribute("content", /\w/);
    await expect(reader.getByText("Signed by Reviewer")).toBeVisible();
    await expect(reader.getByRole("navigation")).toHaveAccessibleName("Contents");
    const firstFact = article.sections.flatMap(({ sentences }) => sentences).flatMap(({ factIds }) => factIds)[0];
    const quote = article.facts.find(({ id }) => id === firstFact)?.quote ?? "a quote";
    await button(reader, "Citation 1").first().hover();
    await expect(reader.getByRole("note")).toContainText(quote);

    const phone = await newVisitor({ viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true });
    await phone.goto(signed);
    await expectAccessible(phone);
    await button(phone, "Citation 1").first().tap();
    await expect(phone.getByRole("note")).toContainText(quote);
    await expect(phone.getByRole("note")).toBeInViewport({ ratio: 1 });
  });

  await test.step("what the sharer left out is not in the response", async () => {
    const secrets = [
      ...article.questions.map(({ text }) => text).filter((text) => text !== TOPIC),
      ...article.documents.map(({ origin }) => origin),
    ];
    const leaks = async (url: string, headers = {}) => {
      const body = await (await reader.request.get(url, { headers })).text();
      expect(body).toContain(article.title);
      return [...secrets, article.id, "/library", "/settings"].filter((secret) => body.includes(secret));
    };
    expect((await leaks(signed)).length).toBeGreaterThan(3);
    expect([await leaks(discreet), await leaks(discreet, { rsc: "1" })]).toEqual([[], []]);
  });

  await test.step("a revoked link is gone, and the other stays", async () => {
    await button(writer, "Revoke").first().click();
    await button(writer, "Revoke the link").click();
    await expect(link(writer, "Open")).toHaveCount(1);
    expect((await reader.goto(discreet))?.status()).toBe(404);
    expect(await reader.content()).not.toContain(article.title);
    expect((await reader.goto(signed))?.status()).toBe(200);
  });

  await test.step("a token has its owner's role, until it is revoked", async () => {
    const [writers, reviewers] = [await makeToken(writer), await makeToken(reviewer)];
    await expectAccessible(writer);
    const start = async (headers: Record<string, string>) =>
      (await reader.request.post("/api/runs", { headers, data: { topic: "Refunds", turns: 1 } })).status();
    expect([await start(reviewers), await start(writers)]).toEqual([403, 202]);
    const json = await (await reader.request.get(`/api${address}`, { headers: reviewers })).json();
    expect(json.review.signOff).toMatchObject({ revision: 1 });
    await button(writer, "Revoke").click();
    await button(writer, "Revoke the token").click();
    await expect(writer.getByText("None yet.")).toBeVisible();
    expect(await start(writers)).toBe(401);
    for (const secret of [writers.authorization.slice(7), PASSWORD, discreet.slice(-32)]) {
      expect(app.output()).not.toContain(secret);
    }
  });

  await test.step("signing in leads back to the page that was asked for", async () => {
    await button(reviewer, "Sign out").click();
    await expect(reviewer).toHaveURL("/sign-in");
    await reviewer.goto(`${address}/audit`);
    await signIn(reviewer, "Reviewer", "not the password");
    await expect(reviewer.getByText("The email address or the password is wrong.")).toBeVisible();
    await expectAccessible(reviewer);
    await signIn(reviewer, "Reviewer");
    await expect(reviewer).toHaveURL(`${address}/audit`);
  });

  await test.step("the admin resets a password and removes a member", async () => {
    await admin.goto("/settings/team");
    const row = (name: string) => admin.getByRole("listitem").filter({ hasText: `${name}@example.com` });
    await row("reviewer").getByRole("combobox").focus();
    await admin.keyboard.press("ArrowUp");
    await admin.keyboard.press("ArrowUp");
    await button(admin, "Save the role").click();
    await expect(admin.getByRole("dialog")).toContainText("Make Reviewer an admin?");
    await admin.reload();
    await expect(row("reviewer").getByRole("combobox")).toHaveValue("reviewer");
    await row("reviewer").getByRole("combobox").selectOption("writer");
    await button(admin, "Save the role").click();
    await button(admin, "Change the role").click();
    await expect(button(admin, "Save the role")).toHaveCount(0);
    await expect(row("reviewer").getByRole("combobox")).toHaveValue("writer");

    await row("writer").getByRole("button", { name: "Reset password" }).click();
    await button(admin, "Reset it").click();
    const reset = await shownSecret(admin);
    await writer.reload();
    await expect(writer).toHaveURL(/sign-in/);
    await writer.goto(reset);
    await writer.getByLabel("Password").fill(`new ${PASSWORD}`);
    await button(writer, "Set the password").click();
    await link(writer, "Writer").click();
    await writer.getByLabel("Current password").fill(`new ${PASSWORD}`);
    await writer.getByLabel("New password").fill(PASSWORD);
    await button(writer, "Change the password").click();
    await expect(writer.getByText("The password is changed")).toBeVisible();
    await expectAccessible(writer);

    await row("reviewer").getByRole("button", { name: "Remove", exact: true }).click();
    await button(admin, "Remove the member").click();
    await expect(row("reviewer")).toHaveCount(0);
    await button(reviewer, /^Accept \d+ supported/).click();
    await expect(reviewer).toHaveURL(/sign-in/);
    for (const path of [address, `${address}/audit/csv`]) {
      await reviewer.goto(path);
      await expect(reviewer).toHaveURL(/sign-in/);
    }
    await reader.goto(signed);
    await expect(reader.getByText("Signed by Reviewer")).toBeVisible();
  });
});
