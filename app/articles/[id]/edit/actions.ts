"use server";

import { withAccess } from "#app/access";
import { loadRun } from "#db/runs/runs";
import type { Edit } from "#lib/domain/editing/draft";
import type { Outcome } from "#lib/domain/problem";
import { isFinal } from "#lib/domain/run/run";
import { cancelRun, queueTask } from "#lib/engine/queue";
import { keepRewrite, saveEdit } from "#lib/engine/revise";

export async function saveAction(articleId: string, edit: Edit): Promise<Outcome<number>> {
  return withAccess("write", ({ name }) => saveEdit(articleId, edit, name));
}

export async function rewriteAction(
  articleId: string,
  revision: number,
  index: number,
  instruction: string,
): Promise<Outcome<string>> {
  return withAccess("write", async ({ name }) => {
    return (await queueTask(articleId, { kind: "rewrite", revision, index, instruction }, { author: name })).id;
  });
}

export async function keepRewriteAction(runId: string): Promise<Outcome<number>> {
  return withAccess("write", ({ name }) => keepRewrite(runId, name));
}

export async function discardRewriteAction(runId: string): Promise<Outcome> {
  return withAccess("write", async () => {
    if (!isFinal((await loadRun(runId)).status)) await cancelRun(runId);
  });
}
