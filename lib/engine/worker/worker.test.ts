import { expect, onTestFinished, test, vi } from "vitest";
import { readEvents } from "#db/runs/events";
import { claimRun, createRun, loadRun } from "#db/runs/runs";
import { briefSchema } from "#lib/domain/run/brief";
import type { Run } from "#lib/domain/run/run";
import type { Urgency } from "#lib/domain/run/urgency";
import { gateOf, limitGate, shareGates } from "#lib/models/chat/gate";
import { isBackground } from "#lib/models/local/background";
import * as check from "../tasks/check";
import * as sync from "../tasks/sync";
import { workerCount } from "./start-worker";
import { urgenciesWanted, work } from "./worker";

const SYNC = { kind: "sync", replace: false } as const;
const queue = (task: Run["task"]) => createRun({ task, brief: briefSchema.parse({ topic: "T" }), author: "Writer" });

function startWorking(...places: Parameters<typeof work>[1][]) {
  const stop = new AbortController();
  const working = Promise.all(places.map((place) => work(stop.signal, place)));
  onTestFinished(() => void vi.restoreAllMocks());
  return () => {
    stop.abort();
    return working;
  };
}

test("a person's run is claimed first, then an article, then bulk work", async () => {
  for (const task of [SYNC, { kind: "article" }, { kind: "check" }] as const) await queue(task);
  expect(await claimRun([], [])).toBeNull();
  const claimed = [await claimRun(), await claimRun(), await claimRun()];
  expect(claimed.map((run) => run?.task.kind)).toEqual(["check", "article", "sync"]);
});

test("a save is checked, in the foreground, while more bulk work waits than a worker can hold", async () => {
  const marks = new Set<string>();
  const syncing = vi.spyOn(sync, "syncConnected").mockImplementation(async ({ signal }) => {
    marks.add(`sync ${isBackground()}`);
    return new Promise((_, reject) => signal.addEventListener("abort", reject));
  });
  vi.spyOn(check, "checkRevision").mockImplementation(async () => void marks.add(`check ${isBackground()}`));
  for (let count = 0; count < 70; count++) await queue(SYNC);
  const stop = startWorking(undefined);
  await vi.waitUntil(() => syncing.mock.calls.length >= 16, 30_000);
  const save = await queue({ kind: "check" });
  await vi.waitUntil(async () => (await loadRun(save.id)).status === "done", 30_000);
  await stop();
  expect(syncing).toHaveBeenCalledTimes(16);
  expect([...marks]).toEqual(["sync true", "check false"]);
});

test("workers side by side carry out each run once", async () => {
  const checking = vi.spyOn(check, "checkRevision").mockResolvedValue();
  const runs = await Promise.all(Array.from({ length: 12 }, () => queue({ kind: "check" })));
  const stop = startWorking(...[0, 1, 2].map((index) => ({ index, of: 3 })));
  await vi.waitUntil(() => checking.mock.calls.length >= runs.length, 30_000);
  await stop();
  for (const { id } of runs)
    expect(await readEvents(id)).toMatchObject([{ status: "queued" }, { status: "running" }, { status: "done" }]);
});

test.each<[Urgency[], number, number, Urgency[]]>([
  [["bulk"], 0, 1, ["person", "article", "bulk"]],
  [Array(64).fill("article"), 0, 1, ["person", "bulk"]],
  [[], 0, 2, ["person", "article", "bulk"]],
  [["bulk"], 0, 2, ["bulk"]],
  [[], 1, 2, ["person", "article"]],
])("what a worker takes depends on what it holds and on its place (%#)", (active, index, of, wanted) => {
  expect(urgenciesWanted(active, { index, of })).toEqual(wanted);
});

test("workers divide a model server's limit, and their number is checked", () => {
  onTestFinished(() => {
    shareGates(1);
    vi.unstubAllEnvs();
  });
  shareGates(3);
  const limits = [10, 1].map((limit) => {
    limitGate("http://model.test", limit);
    return gateOf("http://model.test").queue.concurrency;
  });
  expect(limits).toEqual([3, 1]);
  expect(workerCount()).toBe(1);
  vi.stubEnv("STORMDESK_WORKERS", "many");
  expect(workerCount).toThrow("STORMDESK_WORKERS is wrong");
});
