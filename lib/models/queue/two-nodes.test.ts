import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import Database from "better-sqlite3";
import { Queue } from "bullmq";
import { Redis } from "ioredis";
import { expect, onTestFinished, test, vi } from "vitest";
import { dataFolder } from "#db/folders";
import { writeFiles } from "#e2e/fakes/files";
import { scanOf } from "#e2e/fakes/scans";
import { runCli } from "#e2e/harness/app";
import { NO_REDIS, redisServer, startNode, startQueue, type TestNode } from "#e2e/harness/queue";
import { whyNotDownloaded } from "#e2e/harness/shelf";
import { ENGLISH } from "#lib/search/encoders";
import { CHECKERS } from "../entailment/entailment";
import { cachedPath, downloadVerified } from "../local/download";
import { modelKind } from "./kinds";
import { PREFIX } from "./protocol";

const MODELS = [ENGLISH.repository, CHECKERS.quick];
const SAMPLE = join(import.meta.dirname, "../../../samples/larkspur");
const PAGE = `# Money back

An annual plan is refunded in full when you cancel within 30 days and have sent under 100 GB.
You get no refund for a monthly plan. A request for a refund is decided on within two business days.
Refunds cannot go to a different card. Report a billing mistake within 60 days of the invoice date.
A camera may be borrowed by a member for 14 days.
`;
/** Notes every package that a process loads. */
const SPY = `import { appendFileSync } from "node:fs"; import { registerHooks } from "node:module";
registerHooks({ resolve(name, context, next) {
  if (/^\\w/.test(name)) appendFileSync(new URL("loaded.txt", import.meta.url), name + "\\n");
  return next(name, context);
} });`;

function stored(data: string) {
  const sqlite = new Database(join(data, "stormdesk.db"), { readonly: true });
  const rows = {
    passages: sqlite.prepare("select text from passages order by text").all(),
    vectors: sqlite.prepare("select key, hex(vector) as vector from embeddings order by key").all(),
    scores: sqlite.prepare("select * from entailments order by key").all(),
  };
  sqlite.close();
  return rows;
}

/** Kills whichever node is first caught with a job in its hands, and gives the other. */
async function killOneAtWork(redis: Redis, repository: string, nodes: TestNode[]) {
  const queue = new Queue(modelKind(repository).queue, { connection: redis, prefix: PREFIX });
  const holds = async ({ process }: TestNode) =>
    (await queue.getActive()).some((job) => job?.processedBy?.endsWith(`-${process.pid}`));
  const catchOne = async () => {
    for (const node of nodes) {
      if (!(await holds(node))) continue;
      // Frozen, so that it cannot finish the job between the look and the kill.
      node.process.kill("SIGSTOP");
      if (await holds(node)) return node;
      node.process.kill("SIGCONT");
    }
  };
  const caught = await vi.waitUntil(catchOne, { timeout: 200_000, interval: 10 });
  await caught.stop("SIGKILL");
  return nodes.filter((node) => node !== caught);
}

test("with a node killed during an add and another during a verify, the results are one machine's", {
  timeout: 600_000,
}, async ({ skip }) => {
  const why = redisServer ? await whyNotDownloaded(Promise.all(MODELS.map((one) => downloadVerified(one)))) : NO_REDIS;
  if (why) return skip(why);
  const at = (name: string) => join(dataFolder(), name);
  writeFiles(dataFolder(), {
    "page.md": PAGE,
    "spy.mjs": SPY,
    "loans.jpg": await scanOf([[72, 120, "A member may borrow a camera for 14 days.", 14]], 0),
  });
  writeFileSync(at("loaded.txt"), "");
  for (const repository of MODELS) {
    mkdirSync(dirname(join(at("models"), repository)), { recursive: true });
    symlinkSync(cachedPath(repository, ""), join(at("models"), repository));
  }
  const add = ["add", SAMPLE, at("loans.jpg")];
  const verify = ["verify", at("page.md"), "--json"];

  const server = await startQueue();
  const redis = new Redis(server.url);
  const started: TestNode[] = [];
  onTestFinished(async () => {
    redis.disconnect();
    await Promise.all([...started.map((node) => node.stop("SIGKILL")), server.stop()]);
  });
  const addNode = async () => {
    const node = await startNode(server.url, at("models"), at("node-data"));
    started.push(node);
    return node;
  };
  const onHost = (args: string[]) => runCli(at("host"), args, { env: { STORMDESK_QUEUE_URL: server.url } });

  async function onOneMachine() {
    const env = { NODE_OPTIONS: `--import ${pathToFileURL(at("spy.mjs"))}` };
    await runCli(at("alone"), add, { env });
    return runCli(at("alone"), verify, { env });
  }
  async function onTwoNodes() {
    const nodes = await Promise.all([addNode(), addNode()]);
    const [added, left] = await Promise.all([onHost(add), killOneAtWork(redis, ENGLISH.repository, nodes)]);
    left.push(await addNode());
    const [verified, [last]] = await Promise.all([onHost(verify), killOneAtWork(redis, CHECKERS.quick, left)]);
    return { added, verified, last };
  }
  const [alone, { added, verified, last }] = await Promise.all([onOneMachine(), onTwoNodes()]);

  expect(added.status).toBe(0);
  expect(added.stderr + verified.stderr).not.toMatch(/lost a job|nodes failed|cannot be used|Xenova|zeroshot|Text rec/);
  expect(alone.stdout).toContain('"verdict":"supported"');
  expect(alone.stdout).toContain("loans.jpg");
  expect([verified.status, verified.stdout]).toEqual([alone.status, alone.stdout]);
  expect(stored(at("alone")).scores.length).toBeGreaterThan(2);
  expect(stored(at("host"))).toEqual(stored(at("alone")));

  expect(await redis.keys("*:input:*")).toEqual([]);
  expect(await last?.stop()).toBe(0);
  expect(existsSync(at("node-data"))).toBe(false);
  const loaded = readFileSync(at("loaded.txt"), "utf8");
  expect(loaded).toMatch(/^tesseract\.js$/m);
  expect(loaded).not.toMatch(/^(bullmq|ioredis)/m);
});
