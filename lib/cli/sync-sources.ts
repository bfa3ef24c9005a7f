import { setTimeout as sleep } from "node:timers/promises";
import { cancelSync, claimSync, syncsOf } from "#db/library/syncs";
import { COMMAND_LINE } from "#lib/domain/accounts/access";
import { describeSource, type SourceStatus, type Sync, summariseSync } from "#lib/domain/library/source";
import { executeRun } from "#lib/engine/execute";
import { embedPending } from "#lib/search/embed-pending";
import { progressLine } from "./progress-line";
import { tellResults } from "./tell-results";

const WATCH_MS = 250;

type Options = { replace?: boolean; json?: boolean };

/** Null if it was interrupted. */
async function carryOut({ id }: SourceStatus, { replace }: Options): Promise<Sync | null> {
  const progress = progressLine();
  const claim = () => claimSync(id, { author: COMMAND_LINE.name, replace });
  let run = await claim();
  if (!run) console.error("Waiting for the sync that is under way.");
  for (; !run; run = await claim()) await sleep(WATCH_MS);

  const interrupt = () => void cancelSync(id);
  process.once("SIGINT", interrupt);
  const watch = setInterval(async () => progress.show((await syncsOf(id))[0]?.message ?? ""), WATCH_MS);
  await executeRun(run).finally(() => clearInterval(watch));
  process.off("SIGINT", interrupt);
  progress.clear();
  const sync = (await syncsOf(id)).find(({ runId }) => runId === run.id);
  return sync && sync.status !== "cancelled" ? sync : null;
}

function tell(source: SourceStatus, { status, message, report }: Sync, { json }: Options): void {
  const name = `${source.collection}: ${describeSource(source)}`;
  if (report) tellResults(report.results);
  for (const note of report?.notes ?? []) console.error(note);
  if (!report) console.error(`${name}: ${message}`);
  if (json) {
    const { id, collection, address } = source;
    console.log(JSON.stringify({ id, collection, address, status, message, report }));
  } else if (report) console.log(`${name}: ${summariseSync(report)}`);
}

/** Syncs each in turn in this process, and waits for the embeddings. Gives those whose sync did not finish. */
export async function syncSources(sources: SourceStatus[], options: Options): Promise<SourceStatus[]> {
  const failed: SourceStatus[] = [];
  for (const source of sources) {
    const sync = await carryOut(source, options);
    if (!sync?.report || sync.report.counts.refused || sync.report.counts.conflict) process.exitCode = 1;
    if (!sync) {
      console.error("The sync was stopped. What it stored is kept, and nothing was retired.");
      return failed;
    }
    tell(source, sync, options);
    if (!sync.report) failed.push(source);
  }
  const progress = progressLine();
  const { warning } = await embedPending({
    collectionIds: sources.map(({ collectionId }) => collectionId),
    onProgress: ({ message }) => progress.show(message),
  });
  progress.clear();
  if (warning) console.error(warning);
  return failed;
}
