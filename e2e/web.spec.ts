import type { ArticleJson } from "#lib/export/json";
import { FAKE_SEARCH_KEY, FAKE_SUMMARY, startFakeSearch, startFakeSite } from "./fakes/search-services";
import { startFakeWikipedia } from "./fakes/wikipedia";
import { expect, expectAccessible, test } from "./harness/test";

const GUIDE = `<title>Ocean tides for sailors</title><article><h1>Ocean tides for sailors</h1>
  <h2>Timing</h2><p>Ocean tides reach high water about every 12 hours and 25 minutes.
  High tide comes about 50 minutes later each day.</p>
  <h2>Safety</h2><p>Tides can cut off a beach within minutes. Check the tide table before you sail.</p></article>`;
const TIDE = `<p>Ocean tides are the rise and fall of the sea, caused by the gravity of the Moon and the Sun.</p>
  <h2>Causes</h2><p>The Moon moves the tides about twice as much as the Sun does.</p>
  <h2>Spring tides</h2><p>Spring tides are the highest tides, and follow the new and the full Moon.</p>`;

test("a run on the web pauses when the quota is spent, and resumes", async ({ page, app, request }) => {
  const site = await startFakeSite({ "/guide": GUIDE });
  const search = await startFakeSearch("brave", () => [`${site.url}/guide`, `${site.url}/gone`]);
  const wiki = await startFakeWikipedia([{ title: "Ocean tides", html: TIDE }]);

  await page.goto("/settings/search");
  await page.getByLabel("Service", { exact: true }).selectOption("brave");
  await page.getByLabel("Requests a minute").fill("3000");
  await page.getByLabel("Key").fill("wrong-key");
  for (const [address, cause] of [
    ["no address", "Address: Use an http:// or https:// address"],
    [site.url, "has no search at this address. Check its address"],
  ] as const) {
    await page.getByLabel("Address", { exact: true }).fill(address);
    await page.getByRole("button", { name: "Test search" }).click();
    await expect(page.getByText(cause)).toBeVisible();
  }
  await page.getByLabel("Address", { exact: true }).fill(search.url);
  await page.getByRole("button", { name: "Test search" }).click();
  await expect(page.getByText("Brave Search refused the key")).toBeVisible();
  await page.getByLabel("Key").fill(FAKE_SEARCH_KEY);
  await page.getByRole("button", { name: "Test search" }).click();
  await expect(page.getByText("Brave Search answered: 2 results")).toBeVisible();
  await page.getByLabel("API address").fill(wiki.address);
  await page.getByLabel("Private hosts").fill(site.host);
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByText("A key is saved")).toBeVisible();
  await page.getByRole("button", { name: "Test Wikipedia" }).click();
  await expect(page.getByText("Wikipedia answered")).toBeVisible();
  await expectAccessible(page);
  await page.getByLabel("Contact").fill("docs@example.com");
  await expect(page.getByText(/^Saved\.$|Wikipedia answered/)).toHaveCount(0);
  expect(await (await request.get("/settings/search")).text()).not.toContain(FAKE_SEARCH_KEY);

  search.faults.quota = 5;
  const started = await request.post("/api/runs", { data: { topic: "Ocean tides", web: true, wikipedia: true } });
  const { id } = await started.json();
  await page.goto(`/runs/${id}`);
  await expect(page.getByText("Brave Search has no quota left")).toBeVisible({ timeout: 120_000 });
  search.faults.quota = 1000;
  await page.getByRole("button", { name: "Resume" }).click();
  await page.getByRole("link", { name: "Read the article" }).click({ timeout: 120_000 });
  await page.waitForURL(/\/articles\/\w+$/);

  const article: ArticleJson = await (await request.get(`/api${new URL(page.url()).pathname}`)).json();
  expect(article.documents.map(({ source }) => source).sort()).toEqual(["web", "wikipedia"]);
  expect(article.markdown).toMatch(/\/guide, fetched \d{4}-\d\d-\d\d\)/);
  expect(article.warnings).toContain(
    `${site.url}/gone was left out. The site answered with status 404 (nothing is at that address).`,
  );
  expect(JSON.stringify(article)).not.toContain(FAKE_SUMMARY);
  expect(JSON.stringify(article) + app.output()).not.toContain(FAKE_SEARCH_KEY);
  expect(new Set(search.queries).size).toBe(search.queries.length);
  await Promise.all([site, search, wiki].map((server) => server.close()));
});
