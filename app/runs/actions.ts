"use server";

import { withAccess } from "#app/access";
import type { Outcome } from "#lib/domain/problem";
import { approveOutline, approvePersonas, cancelRun, queueTask, resumeRun } from "#lib/engine/queue";

export async function cancelAction(runId: string): Promise<Outcome> {
  return withAccess("write", () => cancelRun(runId));
}

export async function resumeAction(runId: string): Promise<Outcome> {
  return withAccess("write", () => resumeRun(runId));
}

export async function approvePersonasAction(runId: string, personas: unknown): Promise<Outcome> {
  return withAccess("write", () => approvePersonas(runId, personas));
}

export async function approveOutlineAction(runId: string, outline: unknown): Promise<Outcome> {
  return withAccess("write", () => approveOutline(runId, outline));
}

export async function askAction(articleId: string, text: string): Promise<Outcome> {
  return withAccess("write", async ({ name }) => {
    await queueTask(articleId, { kind: "question", text }, { author: name });
  });
}
