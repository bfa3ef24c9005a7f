// Throughput with simulated compute nodes, on a real Valkey or Redis: npm run bench -- nodes [NODES...]
// This process is the host, and runs the real callers. Each round has new text, so that nothing is found in a cache.
import { fork } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { ensureCollection } from "#db/library/collections";
import { NO_REDIS, redisServer, startQueue } from "#e2e/harness/queue";
import { COMMAND_LINE } from "#lib/domain/accounts/access";
import { addFile } from "#lib/library/add-file";
import { claims, pages } from "#lib/operations/verify";
import { log } from "#lib/processes/log";
import { embedPending } from "#lib/search/embed-pending";
import { newRule, pageOf, type Rule } from "./nodes/handbook";

/** For each node: six seconds of its work or more. */
const A_NODE = { passages: 400, claims: 75, sentences: 100 };
const SENTENCES_A_PAGE = 50;
/** Every round verifies against one library of this many passages. */
const LIBRARY = 1000;

type Rate = { aSecond: number; hostMs: number };

const rules = (count: number) => Array.from({ length: count }, newRule);
const inPages = (sentences: string[], each: number) =>
  Array.from({ length: Math.ceil(sentences.length / each) }, (_, at) =>
    pageOf(sentences.slice(at * each, (at + 1) * each)),
  );

async function store(collection: string, stated: Rule[]): Promise<void> {
  const { id: collectionId } = await ensureCollection(collection);
  const sources = stated.map(({ source }) => source);
  for (const [at, text] of inPages(sources, 400).entries())
    await addFile({ collectionId, origin: `${at}.md`, bytes: Buffer.from(text) });
}

async function timed(items: number, work: () => Promise<unknown>): Promise<Rate> {
  const [started, before] = [performance.now(), process.cpuUsage()];
  await work();
  const { user, system } = process.cpuUsage(before);
  return { aSecond: (items * 1000) / (performance.now() - started), hostMs: (user + system) / 1000 / items };
}

async function withNodes<Result>(count: number, share: number, work: () => Promise<Result>): Promise<Result> {
  const nodes = fork(new URL("nodes/simulated.ts", import.meta.url), [count, share].map(String));
  try {
    await once(nodes, "message");
    // The host reads the list of nodes once a second.
    await sleep(1100);
    return await work();
  } finally {
    nodes.disconnect();
    await once(nodes, "exit");
  }
}

async function verify(stated: Rule[]): Promise<void> {
  const reworded = stated.map((rule) => rule.reworded);
  const given = inPages(reworded, SENTENCES_A_PAGE).map((text, at) => ({ name: `page-${at}.md`, text }));
  await Array.fromAsync(await pages(COMMAND_LINE, { collection: "library", pages: given }));
}

async function round(name: string, size: number, library: Rule[]): Promise<Rate[]> {
  const [passages, pairs, sentences] = [size * A_NODE.passages, size * A_NODE.claims, size * A_NODE.sentences];
  const storing = await timed(passages, () => store(name, rules(passages * 8)));
  const asked = rules(pairs).map(({ source, reworded }, id) => ({ id: `${id}`, claim: reworded, evidence: source }));
  return [
    await timed(passages, embedPending),
    await timed(pairs, async () => Array.fromAsync(await claims(COMMAND_LINE, { claims: asked }))),
    await timed(sentences, () => verify(library.splice(0, sentences))),
    storing,
  ];
}

if (!redisServer) throw new Error(NO_REDIS);
const server = await startQueue();
process.env.STORMDESK_QUEUE_URL = server.url;
log.warn = (message: unknown) => {
  // Each round has nodes of its own.
  if (String(message).includes("is gone")) return;
  console.error(`The figures do not hold: ${message}`);
  process.exitCode = 1;
};

try {
  const counts = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [1, 16];
  const stated = rules(LIBRARY * 8);
  await store("library", stated);
  // Spread over the whole library, as a site's sentences are.
  const library = stated.map((_, at) => stated[(at * 37) % stated.length] ?? newRule());
  await withNodes(4, 0, async () => {
    await embedPending();
    await verify(library.splice(0, 100));
  });

  console.log(
    "| Nodes | Passages embedded a second | Claims checked | Sentences verified |\n| --- | --: | --: | --: |",
  );
  let first: Rate[] | undefined;
  const row = (label: string, rates: Rate[], cell: (rate: Rate, at: number) => string) =>
    console.log(`| ${label} | ${rates.slice(0, 3).map(cell).join(" | ")} |`);
  const withGain = ({ aSecond }: Rate, at: number) =>
    `${aSecond.toFixed(1)} (${(aSecond / (first?.[at]?.aSecond ?? 1)).toFixed(1)}×)`;
  for (const count of counts) {
    const rates = await withNodes(count, 1, () => round(`nodes-${count}`, count, library));
    first ??= rates;
    row(String(count), rates, withGain);
  }
  const limit = await withNodes(16, 0, () => round("limit", 8, library));
  row("Nodes that take no time", limit, withGain);
  row("The host's CPU time for each", limit, ({ hostMs }) => `${hostMs.toFixed(2)} ms`);
  console.log(
    `\nBefore they are embedded, the host reads and stores ${limit[3]?.aSecond.toFixed(0)} passages a second.`,
  );
} finally {
  log.warn = () => {};
  await server.stop();
}
