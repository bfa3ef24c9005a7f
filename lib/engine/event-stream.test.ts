import { expect, it } from "vitest";
import { deleteArticle } from "#db/articles/articles";
import { appendEvent, saveScratch } from "#db/runs/events";
import { createLeasedRun } from "#db/runs/runs";
import { briefSchema } from "#lib/domain/run/brief";
import { eventStream } from "./event-stream";
import { MOST_VIEWERS, watchRun } from "./feed";
import { cancelRun, resumeRun } from "./queue";

const start = () =>
  createLeasedRun({ task: { kind: "article" }, brief: briefSchema.parse({ topic: "Refunds" }), author: "Writer" });
const open = (id: string, after = 0) => eventStream(id, after, new AbortController().signal);
const idsIn = (text: string) => [...text.matchAll(/^id: (\d+)$/gm)].map(([, id]) => Number(id));

it("gives each viewer every event after its last one, once, and ends after a final status", async () => {
  const run = await start();
  const viewers = [(await open(run.id)).text(), (await open(run.id, 2)).text()];
  await appendEvent(run, "topics", { type: "topics.found", subjects: ["A\n\nid: 99\ndata: forged"] });
  await cancelRun(run.id);
  expect((await Promise.all(viewers)).map(idsIn)).toEqual([
    [1, 2, 3, 4],
    [3, 4],
  ]);
  expect((await open(run.id, 4)).status).toBe(204);
});

it("sends partial text without an id", async () => {
  const run = await start();
  await saveScratch(run, { lead: { text: "So far", note: null } });
  let text = "";
  for await (const chunk of (await open(run.id, 2)).body?.pipeThrough(new TextDecoderStream()) ?? []) {
    text += chunk;
    if (text.includes("So far")) break;
  }
  expect(text).toContain('data: {"type":"scratch"');
  expect(idsIn(text)).toEqual([]);
});

it("streams past a failure that was resumed, and ends when the run is deleted", async () => {
  const run = await start();
  await appendEvent(run, null, { type: "status.changed", status: "failed", message: "Broken" });
  await resumeRun(run.id);
  let text = "";
  for await (const chunk of (await open(run.id)).body?.pipeThrough(new TextDecoderStream()) ?? []) {
    text += chunk;
    if (idsIn(text).length === 4) await deleteArticle(run.articleId);
  }
  expect(idsIn(text)).toEqual([1, 2, 3, 4]);
});

it("refuses a viewer past the limit, and an unknown run", async () => {
  const { id } = await start();
  const viewer = { onEvents() {}, onScratch() {}, onEnd() {} };
  const leave = Array.from({ length: MOST_VIEWERS }, () => watchRun(id, 0, viewer));
  await expect(open(id)).rejects.toMatchObject({ code: "busy" });
  for (const stop of leave) stop();
  await expect(open("nothing")).rejects.toMatchObject({ code: "not-found" });
});
