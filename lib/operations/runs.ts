import { z } from "zod";
import { deleteArticle, latestRevision } from "#db/articles/articles";
import { loadRun } from "#db/runs/runs";
import { changeSpendingCap } from "#db/runs/spending-cap";
import { Problem } from "#lib/domain/problem";
import { briefSchema } from "#lib/domain/run/brief";
import { briefFromForm } from "#lib/domain/run/brief-form";
import { eventStream } from "#lib/engine/event-stream";
import * as queue from "#lib/engine/queue";
import { requestedBrief, requestSchema } from "#lib/engine/requested-brief";
import { waitForRun } from "#lib/engine/wait";
import { addSample } from "#lib/library/sample";
import { verifyModels } from "#lib/models/chat/settings";
import { callback, id, ofArticle, operation } from "./operation";

const ofRun = { runId: id };

export const start = operation("write", { fields: z.instanceof(FormData), requestKey: id }, async (input, { name }) => {
  const brief = briefFromForm(input.fields);
  if (brief.writer === "model") await verifyModels();
  return (await queue.queueArticle(brief, { author: name, requestKey: input.requestKey })).id;
});

/** As scripts start one: collections by name, and no stop for approval. */
export const request = operation("write", requestSchema.shape, async (input, { name }) => {
  return (await queue.queueArticle(await requestedBrief(input), { author: name })).id;
});

/** Always with the quoting writer: one click must not spend money. */
export const trySample = operation("write", { topic: z.string(), requestKey: id }, async (input, { name }) => {
  const brief = { topic: input.topic, writer: "quoting", collectionIds: [await addSample()] };
  return (await queue.queueArticle(brief, { author: name, requestKey: input.requestKey })).id;
});

export const status = operation("read", ofRun, async ({ runId }) => {
  const { status, articleId, message } = await loadRun(runId);
  return { id: runId, status, articleId: (await latestRevision(articleId)) ? articleId : null, message };
});

/** Returns once the run needs no more waiting for, or when `signal` fires. The run goes on either way. */
export const wait = operation(
  "read",
  { ...ofRun, signal: z.instanceof(AbortSignal), onProgress: callback<(line: string) => void>() },
  async ({ runId, signal, onProgress = () => {} }, member) => {
    await waitForRun(runId, onProgress, signal);
    return status(member, { runId });
  },
);

const after = z.string().regex(/^\d{1,15}$/, "Last-Event-ID must be the id of an event, a whole number.");
export const follow = operation("read", { ...ofRun, after, signal: z.instanceof(AbortSignal) }, (input) =>
  eventStream(input.runId, Number(input.after), input.signal),
);

export const cancel = operation("write", ofRun, ({ runId }) => queue.cancelRun(runId));

export const resume = operation("write", ofRun, ({ runId }) => queue.resumeRun(runId));

const dollars = (typed: unknown) => (String(typed ?? "").trim() ? Number(typed) : null);
const cap = z.preprocess(dollars, briefSchema.shape.spendingCap);
export const changeCap = operation("write", { ...ofRun, cap }, async ({ runId, cap }) => {
  if (await changeSpendingCap(runId, cap)) return queue.resumeRun(runId);
  throw new Problem("conflict", "The cap can be changed once the run has paused.");
});

export const approvePersonas = operation("write", { ...ofRun, personas: z.unknown() }, ({ runId, personas }) =>
  queue.approvePersonas(runId, personas),
);

export const approveOutline = operation("write", { ...ofRun, outline: z.unknown() }, ({ runId, outline }) =>
  queue.approveOutline(runId, outline),
);

export const ask = operation("write", { ...ofArticle, text: z.string() }, async ({ articleId, text }, { name }) => {
  await queue.queueTask(articleId, { kind: "question", text }, { author: name });
});

export const discard = operation("write", ofArticle, async ({ articleId }) => {
  if (!(await latestRevision(articleId))) return deleteArticle(articleId);
  throw new Problem("conflict", "This run has written an article. Delete the article, and the run goes with it.");
});
