import { setTimeout as sleep } from "node:timers/promises";
import { isBusy } from "#db/busy";
import { DISK_FULL, isDiskFull, keepReserve, spendReserve } from "#db/disk-space";
import { appendEvent } from "#db/runs/events";
import { claimRunById, keepLease, loadRun } from "#db/runs/runs";
import { inPlainWords } from "#lib/domain/plain-words";
import { isProblem, messageOf } from "#lib/domain/problem";
import { isUnderway, type Run } from "#lib/domain/run/run";
import { urgencyOf } from "#lib/domain/run/urgency";
import { inBackground } from "#lib/models/local/background";
import { log } from "#lib/processes/log";
import { type Ending, type Job, stepsOf, Waiting } from "./steps";
import { writeAndCheck } from "./tasks/article";
import { checkRevision } from "./tasks/check";
import { compareCollection } from "./tasks/disagreements";
import { answerQuestions } from "./tasks/gaps";
import { answerQuestion } from "./tasks/question";
import { refetchSources } from "./tasks/refetch";
import { refreshArticle } from "./tasks/refresh";
import { rewriteSection } from "./tasks/rewrite";
import { syncConnected } from "./tasks/sync";
import { trainInChild } from "./tasks/train";
import { verifyPages } from "./tasks/verify";

/** How soon a running step hears of Cancel. */
const WATCH_MS = 150;
const BUSY_MS = 1000;
const CLAIM_MS = 250;

async function perform(job: Job): Promise<Ending> {
  const { task } = job.run;
  if (task.kind === "article") return writeAndCheck(job);
  if (task.kind === "question") await answerQuestion(job, task);
  else if (task.kind === "rewrite") await rewriteSection(job, task);
  else if (task.kind === "refresh") return refreshArticle(job);
  else if (task.kind === "refetch") return refetchSources(job);
  else if (task.kind === "check") await checkRevision(job);
  else if (task.kind === "verify") return verifyPages(job);
  else if (task.kind === "gaps") await answerQuestions(job, task);
  else if (task.kind === "disagreements") await compareCollection(job, task.collectionId);
  else if (task.kind === "sync") return syncConnected(job, task);
  else if (task.kind === "train") await trainInChild(job);
  return { status: "done", message: null };
}

/** Starts the work over for as long as another program has the database locked. Finished steps are not repeated. */
async function whenUnlocked<Result>(signal: AbortSignal, work: () => Promise<Result>): Promise<Result> {
  for (;;) {
    try {
      return await work();
    } catch (error) {
      if (!isBusy(error) || signal.aborted) throw error;
      await sleep(BUSY_MS);
    }
  }
}

function endingOf(error: unknown, run: Run): Ending {
  if (error instanceof Waiting) return { status: "waiting", message: error.message };
  if (isDiskFull(error)) {
    spendReserve();
    return { status: "paused", message: DISK_FULL };
  }
  if (isProblem(error, "unavailable") || isProblem(error, "bad-reply"))
    return { status: "paused", message: error.message };
  if (isProblem(error)) return { status: "failed", message: error.message };
  log.error({ err: error, runId: run.id }, "A run failed");
  return {
    status: "failed",
    message: `${inPlainWords(messageOf(error))} The finished steps are kept; Resume goes on from them.`,
  };
}

/**
 * Carries a leased run as far as it can go, and records how it ended. When `stop` fires, the run goes back to the
 * queue for the next worker. If even the ending cannot be stored, this throws, and the lease runs out by itself.
 */
export async function executeRun(run: Run, stop?: AbortSignal): Promise<void> {
  keepReserve();
  const lost = new AbortController();
  const watch = setInterval(async () => {
    // A busy or full disk is no reason to drop paid work; a stale attempt's writes are refused anyway.
    if (!(await keepLease(run).catch(() => true))) lost.abort();
  }, WATCH_MS);
  const signal = stop ? AbortSignal.any([lost.signal, stop]) : lost.signal;

  try {
    const attempt = async () => perform({ run, signal, steps: await stepsOf(run, signal) });
    const ending = await whenUnlocked(signal, () => inBackground(attempt, urgencyOf(run) === "bulk")).catch(
      (error): Ending => (signal.aborted ? { status: "queued", message: null } : endingOf(error, run)),
    );
    await whenUnlocked(signal, () => appendEvent(run, null, { type: "status.changed", ...ending }));
  } catch (error) {
    if (!isProblem(error, "conflict")) throw error;
  } finally {
    clearInterval(watch);
    lost.abort();
  }
}

/** For a process that cannot count on a server: carries out the run whenever no worker has it. */
export async function seeThrough(runId: string, stop?: AbortSignal): Promise<void> {
  while (!stop?.aborted && isUnderway((await loadRun(runId)).status)) {
    const run = await claimRunById(runId);
    await (run ? executeRun(run, stop) : sleep(CLAIM_MS));
  }
}
