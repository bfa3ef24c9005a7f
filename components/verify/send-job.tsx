import { megabytes } from "#lib/domain/library/library";
import type { Outcome } from "#lib/domain/problem";
import { JOB_LIMITS } from "#lib/domain/verification/job";
import type { PageFile } from "./file-picker";

type How = { collection: string; contradictions: boolean };

export const refusal = (message: string): Outcome<never> => ({ ok: false, code: "invalid", message });

/** Gives the job's id. It takes the API's route, since a server action takes only small bodies. */
async function send(request: RequestInit): Promise<Outcome<string>> {
  const response = await fetch("/api/verify/jobs", { method: "POST", ...request });
  // A proxy's refusal is a page, not our JSON.
  const message = "A server in front of Stormdesk did not let the pages through. Try again with fewer.";
  const reply = await response.json().catch(() => ({ error: { code: "unavailable", message } }));
  return response.ok ? { ok: true, value: reply.id } : { ok: false, ...reply.error };
}

export async function sendFiles(how: How, files: PageFile[]): Promise<Outcome<string>> {
  if (files.length === 0) return refusal("Choose some files or a folder first.");
  const size = files.reduce((sum, { file }) => sum + file.size, 0);
  if (size > JOB_LIMITS.bytes)
    return refusal(`The files have ${megabytes(size)}, and one job takes ${megabytes(JOB_LIMITS.bytes)}. Send fewer.`);
  const body = new FormData();
  for (const [field, value] of Object.entries(how)) body.set(field, String(value));
  for (const { name, file } of files) body.append("page", file, name);
  return send({ body });
}

export async function sendDocuments(
  job: How & { from: string; documents: string[] | "all" },
): Promise<Outcome<string>> {
  if (job.documents.length === 0) return refusal("Choose some documents first, or all.");
  return send({ body: JSON.stringify(job), headers: { "content-type": "application/json" } });
}
