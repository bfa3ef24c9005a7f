import { requireSource } from "#db/library/sources";
import { SYNC_STEP } from "#db/library/syncs";
import { summariseSync } from "#lib/domain/library/source";
import type { Ending, Job } from "../steps";

/** One step, since each file's record is its own checkpoint. */
export async function syncConnected({ run, signal, steps }: Job, { replace }: { replace: boolean }): Promise<Ending> {
  const { syncSource } = await import("#lib/library/sources/sync");
  const { report } = await steps.step(SYNC_STEP, async ({ showNote }) => ({
    type: "source.synced",
    report: await syncSource(await requireSource(run.articleId), { replace, signal, onProgress: showNote }),
  }));
  return { status: "done", message: summariseSync(report) };
}
