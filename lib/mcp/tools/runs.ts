import { z } from "zod";
import { briefSchema } from "#lib/domain/run/brief";
import { isUnderway, runStatusSchema } from "#lib/domain/run/run";
import * as runs from "#lib/operations/runs";
import { type Call, collectionField, spendingCapField, tool, urlField, urlOf } from "../tool";

const runId = z.string().describe("From write_article");
// Most clients give up on a call after 60 s.
const waitSeconds = z.int().min(0).max(600).default(45).describe("How long to wait for the run to end");

const output = {
  runId: z.string(),
  status: runStatusSchema.describe("no-evidence means that the sources do not cover the topic"),
  articleId: z.string().nullable().describe("For read_article. Null until the article exists."),
  message: z.string().nullable(),
  url: urlField,
};

async function waitFor(runId: string, seconds: number, call: Call) {
  const { member, progress: onProgress } = call;
  await runs.status(member, { runId });
  call.carry?.(runId);
  const signal = AbortSignal.any([call.signal, AbortSignal.timeout(seconds * 1000)]);
  const { status, articleId, message } = await runs.wait(member, { runId, signal, onProgress });
  const advice = isUnderway(status)
    ? "The run goes on. Call get_run to wait for it."
    : status === "paused" && "The work so far is kept. A person can resume it in the app.";
  const url = urlOf(call, status === "done" && articleId ? `/articles/${articleId}` : `/runs/${runId}`);
  return { runId, status, articleId, message: [message, advice].filter(Boolean).join(" ") || null, url };
}

const brief = briefSchema.shape;

export const writeArticle = tool({
  name: "write_article",
  title: "Write a cited article",
  description:
    "Researches a topic in the sources, and stores a cited and checked article. The run outlives this call: if it has not ended, call get_run and not this again.",
  spends: 'with writer "model", on the team\'s language model, and with web, on its search service',
  effect: "adds",
  input: {
    topic: brief.topic,
    collection: collectionField,
    purpose: brief.purpose.describe("Who reads it, and what for"),
    appliesTo: brief.appliesTo.describe("The product or plan that it is about"),
    kind: brief.kind,
    words: brief.words,
    writer: brief.writer.describe("quoting arranges the sources' own sentences, for free. model writes prose."),
    spendingCap: spendingCapField,
    web: brief.web.describe("Search the web too"),
    waitSeconds,
  },
  output,
  call: async ({ waitSeconds, ...input }, call) => waitFor(await runs.request(call.member, input), waitSeconds, call),
});

export const getRun = tool({
  name: "get_run",
  title: "Wait for a run",
  description: "Waits for a run that write_article started, and tells how it stands. It starts no new work.",
  spends: "only by letting that run go on, within its own cap",
  input: { runId, waitSeconds },
  output,
  call: ({ runId, waitSeconds }, call) => waitFor(runId, waitSeconds, call),
});

export const cancelRun = tool({
  name: "cancel_run",
  title: "Cancel a run",
  description: "Stops a run for good.",
  effect: "ends",
  input: { runId },
  output,
  async call({ runId }, call) {
    await runs.cancel(call.member, { runId });
    return waitFor(runId, 0, call);
  },
});
