// How long home takes with many articles: npm run bench -- home [ARTICLES]
import { appendFileSync, cpSync } from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { loadArticle } from "#db/articles/articles";
import { closeDatabase } from "#db/client";
import { readEvents } from "#db/runs/events";
import { storeFinishedRun } from "#db/runs/runs";
import { startApp } from "#e2e/harness/app";
import { citationNumbers } from "#lib/domain/article/body";
import { newId } from "#lib/domain/ids";
import type { RunEvent } from "#lib/domain/run/events";
import { timePage } from "./client";
import { percentile } from "./statistics";

const ARTICLES = Number(process.argv[2] ?? 5000);
const REQUESTS = 20;
const KEPT = new Set([
  "interview.started",
  "question.asked",
  "passages.retrieved",
  "question.answered",
  "article.published",
]);

/** Stores one real article again and again, each copy with its own questions, cited facts and citations. */
async function copyArticle(id: string, copies: number): Promise<void> {
  const { runId, brief, sections } = await loadArticle(id);
  const cited = citationNumbers(sections);
  const events = (await readEvents(runId))
    .filter(({ type }) => KEPT.has(type))
    .map((event) => ("facts" in event ? { ...event, facts: event.facts.filter((fact) => cited.has(fact.id)) } : event));
  const questionIds = events.flatMap((event) => ("question" in event ? event.question.id : []));
  const ownIds = new RegExp([...cited.keys(), ...questionIds].join("|"), "g");
  const json = JSON.stringify(events);
  for (let copy = 0; copy < copies; copy++) {
    const prefix = newId(6);
    const copied: RunEvent[] = JSON.parse(json.replace(ownIds, (own) => prefix + own));
    const steps = copied.map((event, index) => ({ step: String(index), event }));
    await storeFinishedRun({ task: { kind: "article" }, brief, author: "Writer" }, steps);
    // Lets the client notice that its idle connection has closed.
    await setImmediate();
  }
  console.log(`${copies + 1} articles of ${cited.size} citations each`);
}

async function time(name: string, url: string): Promise<void> {
  const times: number[] = [];
  for (let request = 0; request <= REQUESTS; request++) times.push(await timePage(url));
  const [first = 0, ...warm] = times;
  const median = percentile(warm, 0.5);
  console.log(`${name}: median ${median.toFixed(0)} ms, first ${first.toFixed(0)} ms`);
}

const app = await startApp();
try {
  process.env.STORMDESK_DATA = app.dataFolder;
  const handbook = join(app.dataFolder, "handbook");
  cpSync(join(import.meta.dirname, "../samples/larkspur"), handbook, { recursive: true });
  await app.cli("add", handbook);
  const written = await app.cli("write", "Cancelling your account", "--words", "500", "--format", "json");
  await time("1 article", app.url);

  await copyArticle(JSON.parse(written.stdout).id, ARTICLES - 1);
  closeDatabase();
  await time("first page", app.url);
  await time("last page of a queue", `${app.url}/?queue=draft&page=${ARTICLES}`);
  await time("search", `${app.url}/?q=cancelling`);

  appendFileSync(join(handbook, "account/cancelling.md"), "\nThis line is new.\n");
  await app.cli("add", handbook);
  await time("first page, after a change to a page that every article cites", app.url);
} finally {
  await app.dispose();
}
