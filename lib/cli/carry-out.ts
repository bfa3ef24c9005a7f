import type { Run } from "#lib/domain/run/run";
import { executeRun, seeThrough } from "#lib/engine/execute";
import { cancelRun } from "#lib/engine/queue";
import { waitForRun } from "#lib/engine/wait";

/**
 * Sees a run to its end, telling of its progress: in this process, or by waiting while a server's worker has it.
 * `leased` is the run if this process holds it already. Ctrl-C cancels it.
 */
export async function carryOut(runId: string, leased?: Run): Promise<Run> {
  const cancel = () => void cancelRun(runId).finally(() => process.exit(1));
  process.once("SIGINT", cancel).once("SIGTERM", cancel);
  const failed = new AbortController();
  const work = async () => {
    if (leased) await executeRun(leased);
    await seeThrough(runId);
  };
  try {
    const [run] = await Promise.all([waitForRun(runId, console.error, failed.signal), work()]);
    return run;
  } finally {
    failed.abort();
  }
}
