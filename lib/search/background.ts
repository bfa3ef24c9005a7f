import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { nextToTrain } from "#db/search/expanders";
import { saveSettings } from "#db/settings";
import { forkModule } from "#lib/processes/fork-module";
import { log } from "#lib/processes/log";
import { embedPending } from "./embed-pending";

const POLL_MS = 500;
const AFTER_FAILURE_MS = 30_000;

/** Repeats a job until aborted. The job returns false if it should be left alone for a while. */
async function repeat(name: string, signal: AbortSignal, job: () => Promise<boolean>): Promise<void> {
  while (!signal.aborted) {
    const fine = await job().catch((error: unknown) => {
      if (!signal.aborted) log.error({ err: error }, `${name} failed`);
      return false;
    });
    await sleep(fine ? POLL_MS : AFTER_FAILURE_MS, undefined, { signal }).catch(() => {});
  }
}

/** In a process of its own, so that training never holds up a run. */
async function trainNext(signal: AbortSignal): Promise<boolean> {
  const collectionId = await nextToTrain();
  if (!collectionId) return true;
  const child = forkModule("lib/search/expansion/training-process.ts");
  child.send(collectionId);
  try {
    const [code] = await once(child, "exit", { signal });
    return code === 0;
  } finally {
    child.kill();
  }
}

/** The worker's standing jobs: embedding new passages and training expanders. Returns once aborted. */
export async function runSearchJobs(signal: AbortSignal): Promise<void> {
  let lastWarning: string | null | undefined;
  async function embed(): Promise<boolean> {
    if (lastWarning === undefined) await saveSettings("encoder-fault", { warning: null });
    // In slices, so that what is added meanwhile gets its turn. A download is never cut short.
    const slice = new AbortController();
    const started = Date.now();
    const { warning } = await embedPending({
      signal: AbortSignal.any([signal, slice.signal]),
      lastFirst: true,
      onProgress: ({ stage }) => stage === "embed" && Date.now() - started > 20_000 && slice.abort(),
    });
    if (warning !== (lastWarning ?? null)) await saveSettings("encoder-fault", { warning });
    if (warning && warning !== lastWarning) log.warn(warning);
    lastWarning = warning;
    return !warning;
  }
  await Promise.all([repeat("Embedding", signal, embed), repeat("Training", signal, () => trainNext(signal))]);
}
