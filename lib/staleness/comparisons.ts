import { setImmediate, setTimeout as sleep } from "node:timers/promises";
import { rangesToCompare, saveComparisons } from "#db/articles/staleness";
import { evidenceAt } from "#lib/domain/run/research";
import { log } from "#lib/processes/log";
import { compareQuote } from "./compare-quote";
import { type TakesBack, takesBackByModel } from "./takes-back";
import { loadVersions } from "./versions";

const POLL_MS = 3000;
const AFTER_FAILURE_MS = 60_000;

/** `judge` lets the models be loaded, and downloaded, which no page may wait for. */
export type CompareOptions = { judge?: boolean; signal?: AbortSignal };

/**
 * Compares quoted words with the newest version of their document, once for each such version. A comparison that needed
 * a model and had none is provisional, and is made again with `judge`. Gives whether none of those made is provisional.
 */
export async function compareWithNewest(factIds?: string[], { judge, signal }: CompareOptions = {}): Promise<boolean> {
  const byModel = judge ? takesBackByModel(signal) : null;
  const ranges = await rangesToCompare(factIds, Boolean(judge));
  let settled = true;
  for (const [documentId, places] of Map.groupBy(ranges, (place) => place.documentId)) {
    const comparedWith = places[0]?.newDocumentId ?? "";
    const versions = await loadVersions(documentId, comparedWith);
    const made = [];
    for (const { passageId, start, end } of places) {
      // Other requests, and the worker's leases, must not wait for a whole handbook's update.
      await setImmediate();
      const passage = versions.before.find((entry) => entry.passage.id === passageId)?.passage;
      if (!passage) continue;
      let provisional = false;
      const takesBack: TakesBack = async (added, quote) => {
        const answer = (await byModel?.(added, quote)) ?? null;
        provisional ||= answer === null;
        return answer;
      };
      const { change } = await compareQuote(evidenceAt(passage, { start, end }), versions, takesBack);
      made.push({ passageId, start, end, comparedWith, change, provisional });
      settled &&= !provisional;
    }
    await saveComparisons(made);
  }
  return settled;
}

/** The worker's standing job: judging what new versions have added beside quotes. Returns once aborted. */
export async function keepComparing(signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    const settled = await compareWithNewest(undefined, { judge: true, signal }).catch(
      (err: unknown) => void (signal.aborted || log.error({ err }, "Changed sources could not be compared")),
    );
    await sleep(settled ? POLL_MS : AFTER_FAILURE_MS, undefined, { signal }).catch(() => {});
  }
}
