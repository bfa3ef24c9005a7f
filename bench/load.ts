// Many runs and viewers at once: npm run bench -- load [RUNSxVIEWERS...]
// The model is a fake that waits 2 s a call and then streams. It and the viewers share the machine with the server.
import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { startFakeOpenAi } from "#e2e/fakes/openai";
import { type App, startApp } from "#e2e/harness/app";
import { articleOf, follow, startRun, TOPIC, timePage } from "./client";
import { SAMPLE } from "./handbook-sentences";
import { percentile } from "./statistics";

const PAGE_EVERY_MS = 250;
/** V8 hands memory back only after it has been idle for a while. */
const MOST_SETTLE_SECONDS = 150;
const MATTERS = [
  "refunds",
  "backups",
  "domains",
  "invoices",
  "API keys",
  "members",
  "deployments",
  "support",
  "exports",
  "plans",
];
const OWNERS = ["owners", "developers", "new customers", "agencies", "administrators"];

/** No two of 50 runs ask the same, so that remembered embeddings do not flatter the figures. */
const topicOf = (run: number) =>
  `${MATTERS[run % MATTERS.length]} for ${OWNERS[Math.floor(run / MATTERS.length) % OWNERS.length]}`;

/** The resident memory of a process and all below it. Pages that they share count once for each. */
function megabytes(root: number): number {
  const table = execFileSync("ps", ["-Ao", "pid=,ppid=,rss="], { encoding: "utf8" }).trim().split("\n");
  const rows = table.map((line) => line.trim().split(/\s+/).map(Number));
  const under = (id: number): number =>
    rows.reduce((sum, [pid = 0, parent, size = 0]) => sum + (pid === id ? size : parent === id ? under(pid) : 0), 0);
  return Math.round(under(root) / 1024);
}

async function pageTimes(url: string, more: (count: number) => boolean): Promise<number[]> {
  const times: number[] = [];
  while (more(times.length)) {
    times.push(await timePage(url));
    await sleep(PAGE_EVERY_MS);
  }
  return times;
}

async function underLoad(app: App, page: string, runs: number, viewers: number): Promise<void> {
  const idle = percentile(await pageTimes(page, (count) => count < 40), 0.95);
  const before = megabytes(app.pid());
  let [peak, running] = [before, true];
  const sampling = setInterval(() => {
    peak = Math.max(peak, megabytes(app.pid()));
  }, 1000);
  const pages = pageTimes(page, () => running);

  const start = Date.now();
  const delays: number[] = [];
  const watch = async (run: number) => {
    const id = await startRun(app, { topic: topicOf(run) });
    const view = () => {
      let openedAt = 0;
      return follow(app, id, ({ event, at }) => {
        // What was stored before the stream opened is history, not news.
        openedAt ||= at;
        if (event.at >= openedAt) delays.push(at - event.at);
      });
    };
    await Promise.all(Array.from({ length: Math.ceil(viewers / runs) }, view));
  };
  await Promise.all(Array.from({ length: runs }, (_, run) => watch(run))).finally(() => {
    running = false;
    clearInterval(sampling);
  });
  const seconds = (Date.now() - start) / 1000;
  const loaded = percentile(await pages, 0.95);
  let settled = 0;
  for (; settled < MOST_SETTLE_SECONDS && megabytes(app.pid()) > 1.15 * before; settled++) await sleep(1000);
  console.log(`${runs} runs, ${viewers} viewers: all done in ${seconds.toFixed(1)} s, no event lost or doubled
  commit to viewer: p95 ${percentile(delays, 0.95)} ms of ${delays.length} deliveries
  article page: p95 ${loaded.toFixed(0)} ms, idle ${idle.toFixed(0)} ms, ratio ${(loaded / idle).toFixed(1)}
  memory: ${before} MB before, ${peak} MB at most, ${megabytes(app.pid())} MB ${settled} s later`);
}

const fake = await startFakeOpenAi({ delayMs: 2000, chunkDelayMs: 20 });
const app = await startApp({ env: fake.env });
try {
  await app.cli("add", SAMPLE);
  const first = await startRun(app, { topic: TOPIC });
  await follow(app, first);
  const page = `${app.url}/articles/${await articleOf(app, first)}`;
  await timePage(page);

  for (const size of process.argv.length > 2 ? process.argv.slice(2) : ["5x50", "50x500"]) {
    const [runs = 1, viewers = 1] = size.split("x").map(Number);
    await underLoad(app, page, runs, viewers);
  }
} finally {
  await Promise.all([app.dispose(), fake.close()]);
}
