import { setTimeout as sleep } from "node:timers/promises";
import { saveSettings } from "#db/settings";
import { log } from "#lib/processes/log";
import { embedPending } from "./embed-pending";

const POLL_MS = 500;
const AFTER_FAILURE_MS = 30_000;

/** The worker's standing job: embedding new passages. Returns once aborted. */
export async function keepEmbedding(signal: AbortSignal): Promise<void> {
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
  while (!signal.aborted) {
    const fine = await embed().catch((err: unknown) => void (signal.aborted || log.error({ err }, "Embedding failed")));
    await sleep(fine ? POLL_MS : AFTER_FAILURE_MS, undefined, { signal }).catch(() => {});
  }
}
