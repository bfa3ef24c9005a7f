import { join } from "node:path";
import { NO_REDIS, QUEUE_PASSWORD, redisServer, startNode, startQueue } from "./harness/queue";
import { expect, expectAccessible, test } from "./harness/test";

test("an admin sees a node come and go, and the queue's loss stops no work", async ({ app, page }) => {
  if (!redisServer) console.warn(`Skipped: ${NO_REDIS}`);
  test.skip(!redisServer);
  await page.goto("/settings");
  await page.getByRole("link", { name: "Machines" }).click();
  await expect(page.getByText("This machine does all the work")).toBeVisible();
  await expectAccessible(page);

  const queue = await startQueue();
  // Without models it offers text recognition alone.
  const starting = startNode(queue.url, join(app.dataFolder, "no-models"), join(app.dataFolder, "node"));
  try {
    await app.restart({ env: { STORMDESK_QUEUE_URL: queue.url, STORMDESK_WORKERS: "2" } });
    const node = await starting;
    await page.reload();
    await expect(page.getByText("1 compute node at work")).toBeVisible();
    await expect(page.getByRole("table", { name: "Nodes" })).toContainText(/1 of \d+ kinds of job/);
    await expect(page.getByRole("row", { name: /Text recognition/ })).toContainText("On 1 node");
    await expect(page.getByRole("row", { name: /all-MiniLM/ })).toContainText("On this machine");
    await page.setViewportSize({ width: 390, height: 800 });
    await expectAccessible(page);

    expect(await node.stop()).toBe(0);
    await expect(page.getByText("No compute node is connected")).toBeVisible();
    await queue.stop();
    await expect(page.getByText(`The queue at redis://127.0.0.1:${queue.port} cannot be used`)).toBeVisible();

    await app.cli("add", "samples/larkspur/billing");
    const started = await page.request.post("/api/runs", { data: { topic: "Refunds", perspectives: 0, turns: 1 } });
    const run = `/api/runs/${(await started.json()).id}`;
    await expect
      .poll(async () => (await (await page.request.get(run)).json()).status, { timeout: 60_000 })
      .toBe("done");
    for (const shown of [await page.content(), app.output(), node.output()]) {
      expect(shown).not.toContain(QUEUE_PASSWORD);
      expect(shown).not.toContain(encodeURIComponent(QUEUE_PASSWORD));
    }
  } finally {
    await Promise.all([starting.then((node) => node.stop("SIGKILL")), queue.stop()]);
  }
});
