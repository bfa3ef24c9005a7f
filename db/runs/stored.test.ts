import { cpSync } from "node:fs";
import Sqlite from "better-sqlite3";
import { expect, test } from "vitest";
import { db } from "#db/client";
import { databaseFile } from "#db/folders";
import { loadExpander } from "#db/search/expanders";
import { briefSchema } from "#lib/domain/run/brief";
import { viewOf } from "#lib/domain/run/run-view";
import { executeRun } from "#lib/engine/execute";
import { appendEvent, readEvents } from "./events";
import { claimRun, createLeasedRun, loadRun, plannedCallsOf } from "./runs";

const RELEASED = "e2e/fixtures/releases/0.1.0/stormdesk.db";
const newRun = () =>
  createLeasedRun({ task: { kind: "article" }, brief: briefSchema.parse({ topic: "Tides" }), author: "Ada" });

test("every brief and event of a released database reads as it was stored", async () => {
  cpSync(RELEASED, databaseFile());
  const all = (sql: string, ...values: string[]) =>
    db()
      .$client.prepare(sql)
      .raw()
      .all(...values) as [string, string][];
  expect(all("select id from runs")).not.toEqual([]);
  for (const [id, brief] of all("select id, brief from runs")) {
    expect((await loadRun(id)).brief).toMatchObject(JSON.parse(brief));
    const stored = all("select event from events where run_id = ? order by seq", id);
    expect(await readEvents(id)).toMatchObject(stored.map(([event]) => JSON.parse(event)));
  }
});

test.each([
  [{ writer: "model", perspectives: 3, turns: 3, outline: [] }, 35],
  [{ writer: "model", perspectives: 0, turns: 2, outline: ["Fees", "Refunds"] }, 11],
  [{ writer: "quoting" }, 0],
])("a released run keeps the calls that were planned for %j", async (brief, calls) => {
  cpSync(RELEASED, databaseFile());
  const released = new Sqlite(databaseFile());
  released.prepare("update runs set brief = json_patch(brief, ?)").run(JSON.stringify(brief));
  const id = String(released.prepare("select id from runs").pluck().get());
  released.close();
  expect(await plannedCallsOf(id)).toBe(calls);
});

test("a training that a release left unfinished is taken up", async () => {
  cpSync(RELEASED, databaseFile());
  new Sqlite(databaseFile())
    .exec("replace into expanders select id, 'running', 'a', 0, '{}', null from collections limit 1")
    .close();
  const run = await claimRun();
  expect(run?.task.kind).toBe("train");
  expect(await loadExpander(run?.articleId ?? "")).toMatchObject({ status: "running" });
});

test("a brief keeps what can be read of it", async () => {
  const { id } = await newRun();
  const old = { topic: "Tides", words: 9000, kind: "essay", collectionIds: null };
  db().$client.prepare("update runs set brief = ?").run(JSON.stringify(old));
  expect((await loadRun(id)).brief).toMatchObject({ ...old, kind: "help", collectionIds: [], leaveOut: [] });
});

test.each(['{"type":"question.asked"}', '{"type":"retired"}', "{"])(
  "the event %s is named, and crashes nothing",
  async (old) => {
    const run = await newRun();
    await appendEvent(run, "check", { type: "article.checked" });
    db().$client.prepare("update events set event = ? where step = 'check'").run(old);
    expect(viewOf(await readEvents(run.id)).warnings).toEqual([expect.stringContaining("cannot read")]);
    await executeRun(run);
    expect(await loadRun(run.id)).toMatchObject({
      status: "failed",
      message: expect.stringContaining("Start a new run"),
    });
  },
);

test("control characters in a topic are not stored", () => {
  expect(briefSchema.parse({ topic: "Tides\r\nand\u0000waves\u001b" }).topic).toBe("Tides and waves");
  expect(briefSchema.safeParse({ topic: "\u0007" }).success).toBe(false);
});
