import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import Sqlite from "better-sqlite3";
import { afterEach, expect, it, onTestFinished, vi } from "vitest";
import { db } from "#db/client";
import { databaseFile } from "#db/folders";
import { appendEvent } from "#db/runs/events";
import { claimRun, createLeasedRun, keepLease, listRuns, loadRun } from "#db/runs/runs";
import { WORKER_EXIT } from "#db/runs/takeover";
import { saveSettings } from "#db/settings";
import { startFakeOpenAi } from "#e2e/fakes/openai";
import { shelve, withoutModels } from "#e2e/harness/shelf";
import { briefSchema } from "#lib/domain/run/brief";
import { failureOf } from "#lib/server/failure";
import { executeRun } from "./execute";
import { resumeRun } from "./queue";

withoutModels();
afterEach(() => void vi.useRealTimers());

const PAGES = { Refunds: "Refunds reach your card within 7 days." };
const newRun = (collectionIds: string[] = []) =>
  createLeasedRun({
    task: { kind: "article" },
    brief: briefSchema.parse({ topic: "Refunds", collectionIds }),
    author: "",
  });
const lapse = () => db().$client.exec("update runs set leased_until = 0");

/** Another program takes the write lock. Our own wait for it is cut short, to keep the test quick. */
function lockDatabase(): () => void {
  db().$client.pragma("busy_timeout = 20");
  const other = new Sqlite(databaseFile()).exec("begin immediate");
  return () => void other.close();
}

it("says that a locked database is busy, and takes over no run for it", async () => {
  const run = await newRun();
  expect(db().$client.pragma("busy_timeout", { simple: true })).toBeLessThan(10_000);
  const unlock = lockDatabase();
  vi.setSystemTime(Date.now() + 40_000);
  expect(await claimRun().catch(failureOf)).toMatchObject({ status: 503, message: expect.stringContaining("is busy") });
  unlock();
  expect(await claimRun()).toBeNull();
  expect(await keepLease(run)).toBe(true);
  vi.setSystemTime(Date.now() + 20_000);
  expect(await claimRun()).toMatchObject({ attempt: 2 });
});

it("has a run wait out a locked database", async () => {
  const run = await newRun([await shelve(PAGES)]);
  const unlock = lockDatabase();
  await Promise.all([executeRun(run), sleep(1500).then(unlock)]);
  expect(await loadRun(run.id)).toMatchObject({ status: "done", attempt: 1 });
});

it("pauses a run that keeps killing its worker, unless it gets further each time", async () => {
  let run = await newRun();
  async function crash() {
    await saveSettings(WORKER_EXIT, { cause: "the signal SIGABRT", at: Date.now() });
    lapse();
    return claimRun();
  }
  for (const step of "abcd") {
    await appendEvent(run, step, { type: "topics.found", subjects: [] });
    run = (await crash()) ?? expect.unreachable();
  }
  expect([await crash(), await crash(), await crash()]).toMatchObject([{ attempt: 6 }, { attempt: 7 }, null]);
  expect(await loadRun(run.id)).toMatchObject({ status: "paused", message: expect.stringMatching(/3 times.*SIGABRT/) });
  await resumeRun(run.id);
  expect(await claimRun()).toMatchObject({ id: run.id });
});

it("has a `write` that was suspended past its lease follow the run to its end", async () => {
  await shelve(PAGES, "default");
  const suspended = Promise.withResolvers<void>();
  const fake = await startFakeOpenAi({
    reply: ({ number }) => void (number === 1 && command.kill("SIGSTOP") && suspended.resolve()),
  });
  for (const [name, value] of Object.entries(fake.env)) vi.stubEnv(name, value);
  const args = ["bin/stormdesk.mjs", "write", "Refunds", "--perspectives", "0", "--turns", "1"];
  const command = spawn(process.execPath, args);
  onTestFinished(() => fake.close().finally(() => command.kill("SIGKILL")));
  const ended = Promise.all([text(command.stdout), once(command, "exit")]);
  await suspended.promise;
  lapse();
  const taken = (await claimRun()) ?? expect.unreachable();
  command.kill("SIGCONT");
  await sleep(500);
  await executeRun(taken);
  expect(await ended).toEqual([expect.stringContaining("7 days"), [0, null]]);
  expect(await listRuns(["done"], 5)).toHaveLength(1);
});
