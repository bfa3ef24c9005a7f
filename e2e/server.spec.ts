import { join as joinPath } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import Sqlite from "better-sqlite3";
import { type FakeOpenAi, startFakeOpenAi } from "./fakes/openai";
import { join, makeToken, turnAccountsOn } from "./harness/accounts";
import { type App, runCli } from "./harness/app";
import { nginx, startNginx } from "./harness/nginx";
import { expect, test } from "./harness/test";

let model: FakeOpenAi;
test.beforeEach(async () => {
  model = await startFakeOpenAi({});
});
test.afterEach(() => model.close());

/** Turns the model writer on. The model answers four calls, and then is silent until the returned function is called. */
async function withHesitantModel(app: App): Promise<() => void> {
  const { promise, resolve } = Promise.withResolvers<undefined>();
  model.options.reply = ({ number }) => (number > 4 ? promise : undefined);
  await app.restart({ env: model.env });
  await app.cli("add", "samples/larkspur/account", "samples/larkspur/billing");
  return () => resolve(undefined);
}

/** Starts a run, and reads its events over one connection, which nothing here would open again. */
async function watchNewRun(url: string, headers = {}) {
  const body = JSON.stringify({ topic: "Cancelling an account", perspectives: 1, turns: 2 });
  const { id } = await (await fetch(`${url}/api/runs`, { method: "POST", headers, body })).json();
  const response = await fetch(`${url}/api/runs/${id}/events`, { headers });
  const chunks: string[] = [];
  const text = () => chunks.join("");
  const ended = response.body
    ?.pipeThrough(new TextDecoderStream())
    .pipeTo(new WritableStream({ write: (chunk) => void chunks.push(chunk) }));
  await expect.poll(() => model.requests.length).toBeGreaterThan(4);
  return { id, ended, text, eventIds: () => [...text().matchAll(/^id: (\d+)/gm)].map(([, n]) => Number(n)) };
}

const statusOf = async (url: string, id: string) => (await (await fetch(`${url}/api/runs/${id}`)).json()).status;

test("every page comes with a policy that lets only its own scripts run", async ({ page }) => {
  const response = await page.goto("/");
  const nonce = /'nonce-([^']+)'/.exec(response?.headers()["content-security-policy"] ?? "")?.[1];
  const scripts = (await response?.text())?.match(/<script[^>]*>/g) ?? [];
  expect(scripts.length).toBeGreaterThan(0);
  expect(scripts.filter((script) => !script.includes(`nonce="${nonce}"`))).toEqual([]);
});

test("SIGTERM closes the streams and exits promptly, and the run goes on after a restart", async ({ app }) => {
  const speak = await withHesitantModel(app);
  const run = await watchNewRun(app.url);
  const started = Date.now();
  expect(await app.stop()).toBe(0);
  expect(Date.now() - started).toBeLessThan(5000);
  await run.ended;
  expect(app.output()).not.toMatch(/"level":"error"|Error:/);
  speak();
  await app.restart();
  await expect.poll(() => statusOf(app.url, run.id), { timeout: 120_000 }).toBe("done");
});

test("a backup taken during a run restores whole, and the run finishes from it", async ({ app }, info) => {
  const speak = await withHesitantModel(app);
  const run = await watchNewRun(app.url);
  const seen = run.eventIds().length;
  const [backup, restored] = [info.outputPath("backup.db"), info.outputPath("restored")];
  expect(await app.cli("backup", backup)).toMatchObject({ status: 0, stdout: "" });
  expect(await runCli(restored, ["restore", backup])).toMatchObject({ status: 0 });

  const sqlite = new Sqlite(joinPath(restored, "stormdesk.db"));
  expect([sqlite.pragma("integrity_check", { simple: true }), sqlite.pragma("foreign_key_check")]).toEqual(["ok", []]);
  expect(sqlite.prepare("SELECT count(*) FROM events").pluck().get()).toBeGreaterThanOrEqual(seen);
  sqlite.close();

  await app.restart({ env: { ...model.env, STORMDESK_DATA: restored } });
  speak();
  await expect.poll(() => statusOf(app.url, run.id), { timeout: 120_000 }).toBe("done");
  const { articleId } = await (await fetch(`${app.url}/api/runs/${run.id}`)).json();
  const { facts, passages } = JSON.parse((await app.cli("export", articleId, "--format", "json")).stdout);
  expect(facts.length).toBeGreaterThan(0);
  for (const { passageId, start, end, quote } of facts) {
    expect(passages.find(({ id }: { id: string }) => id === passageId).text.slice(start, end)).toBe(quote);
  }
});

test("behind nginx's defaults, sign-in works, events arrive promptly, and 70 s of silence ends no stream", async ({
  app,
  page,
}) => {
  if (!nginx) console.warn("Skipped: nginx is not installed.");
  test.skip(!nginx);
  const speak = await withHesitantModel(app);
  const proxy = await startNginx(app.url);
  try {
    await join(page, await turnAccountsOn(app, proxy.url), "Admin");
    const run = await watchNewRun(proxy.url, await makeToken(page));
    await expect.poll(() => run.eventIds().length, { timeout: 5000 }).toBeGreaterThan(3);
    // A heartbeat is a few bytes, which a buffer would hold back.
    await sleep(70_000);
    expect(run.text().match(/^: heartbeat/gm)?.length).toBeGreaterThanOrEqual(4);
    speak();
    await run.ended;
    expect(run.text()).toContain('"status":"done"');
    expect(run.eventIds()).toEqual(run.eventIds().map((_, index) => index + 1));
  } finally {
    await proxy.stop();
  }
});
