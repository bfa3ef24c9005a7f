import { join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { loadArticle } from "#db/articles/articles";
import { dataFolder } from "#db/folders";
import { ensureCollection } from "#db/library/collections";
import { usageOf } from "#db/runs/calls";
import { readEvents } from "#db/runs/events";
import { claimRun, createLeasedRun, loadRun } from "#db/runs/runs";
import type { Article } from "#lib/domain/article/article";
import type { Usage } from "#lib/domain/models/call";
import { type BriefInput, briefSchema } from "#lib/domain/run/brief";
import type { Outline } from "#lib/domain/run/outline";
import type { Run } from "#lib/domain/run/run";
import { viewOf } from "#lib/domain/run/run-view";
import { executeRun } from "#lib/engine/execute";
import { approveOutline, resumeRun } from "#lib/engine/queue";
import { addFile } from "#lib/library/add-file";
import { addSample } from "#lib/library/sample";
import { type FakeOpenAi, type FakeOptions, startFakeOpenAi } from "../fakes/openai";

/** Points this test's process at a fake model server, with no local model to download or load. */
export async function useFakeModel(options: FakeOptions = {}): Promise<FakeOpenAi> {
  const fake = await startFakeOpenAi(options);
  const offline = { HF_HUB_OFFLINE: "1", STORMDESK_MODELS: join(dataFolder(), "models") };
  for (const [name, value] of Object.entries({ ...fake.env, ...offline })) vi.stubEnv(name, value);
  onTestFinished(async () => {
    vi.unstubAllEnvs();
    await fake.close();
  });
  return fake;
}

export type Ended = { run: Run; article: Article | null; usage: Usage; warnings: string[] };

async function carryOut(leased: Run): Promise<Ended> {
  await executeRun(leased);
  const run = await loadRun(leased.id);
  const article = run.status === "done" ? await loadArticle(run.articleId) : null;
  return { run, article, usage: await usageOf([run.id]), warnings: viewOf(await readEvents(run.id)).warnings };
}

async function addPages(pages: Record<string, string>): Promise<string> {
  const { id } = await ensureCollection("default");
  for (const [origin, text] of Object.entries(pages))
    await addFile({ collectionId: id, origin, bytes: Buffer.from(text) });
  return id;
}

/** A whole run of the model writer in this process, on the given pages or else the sample handbook. */
export async function modelRun(fields: BriefInput, pages?: Record<string, string>): Promise<Ended> {
  const collectionIds = [pages ? await addPages(pages) : await addSample()];
  const brief = briefSchema.parse({ writer: "model", collectionIds, ...fields });
  return carryOut(await createLeasedRun({ task: { kind: "article" }, brief, author: "Writer" }));
}

async function carryOn({ id }: Run): Promise<Ended> {
  const claimed = await claimRun();
  if (claimed?.id !== id) throw new Error("The run was not the next to be claimed.");
  return carryOut(claimed);
}

export async function resumed({ run }: Ended): Promise<Ended> {
  await resumeRun(run.id);
  return carryOn(run);
}

export async function approved({ run }: Ended, outline: Outline): Promise<Ended> {
  await approveOutline(run.id, outline);
  return carryOn(run);
}
