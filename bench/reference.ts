// Stormdesk beside Stanford's knowledge-storm, on one corpus and one fake endpoint: npm run bench -- reference [PYTHON]
// Without a PYTHON that has knowledge-storm, it installs it in a throwaway environment, which takes several gigabytes.
import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { dataFolder } from "#db/folders";
import { type FakeRequest, startFakeOpenAi } from "#e2e/fakes/openai";
import { startApp } from "#e2e/harness/app";
import { follow, startRun, TOPIC } from "./client";
import { handbookSentences, SAMPLE } from "./handbook-sentences";
import { referenceReply } from "./reference/replies";

const DELAY_MS = 2000;
const VERSION = "1.1.1";
// Left to itself, an installer may pair it with a `transformers` that is years old and does not load.
const PACKAGES = [`knowledge-storm==${VERSION}`, "sentence-transformers>=3", "transformers>=4.45,<5"];

const run = promisify(execFile);
const { evidence } = await handbookSentences(SAMPLE);
const scratch = dataFolder();
const fake = await startFakeOpenAi({ delayMs: DELAY_MS });

async function install(): Promise<string> {
  console.error(`Installing knowledge-storm ${VERSION}…`);
  const python = join(scratch, "venv/bin/python");
  await run("python3", ["-m", "venv", join(scratch, "venv")]);
  await run(python, ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", ...PACKAGES]);
  return python;
}

/** The most calls of which each began after the one before it had ended. */
function longestChain(calls: FakeRequest[]): number {
  let [length, end] = [0, 0];
  for (const { startedAt, finishedAt = 0 } of calls.toSorted((a, b) => (a.finishedAt ?? 0) - (b.finishedAt ?? 0)))
    if (startedAt >= end) [length, end] = [length + 1, finishedAt];
  return length;
}

function report(name: string, calls: FakeRequest[], seconds: number): void {
  const tokens = calls.reduce((sum, { instructions, input }) => sum + (instructions + input).length / 4, 0);
  console.log(`| ${name} | ${calls.length} | ${longestChain(calls)} | ${Math.round(tokens)} | ${seconds.toFixed(1)} |`);
}

async function ours(): Promise<{ seconds: number; chain: number }> {
  const app = await startApp({ env: fake.env });
  try {
    await app.cli("add", SAMPLE);
    await follow(app, await startRun(app, { topic: "Two-factor authentication", perspectives: 0, turns: 1 }));
    fake.requests.length = 0;
    const start = performance.now();
    await follow(app, await startRun(app, { topic: TOPIC }));
    const seconds = (performance.now() - start) / 1000;
    report("Stormdesk", fake.requests, seconds);
    return { seconds, chain: longestChain(fake.requests) };
  } finally {
    await app.dispose();
  }
}

async function theirs(python: string): Promise<number> {
  const passages = join(scratch, "passages.json");
  const unique = [...new Set(evidence.map(({ passage }) => passage))];
  writeFileSync(
    passages,
    JSON.stringify(
      unique.map(({ document, headings, text }) => ({ title: [document.title, ...headings].join(": "), text })),
    ),
  );
  fake.requests.length = 0;
  fake.options.reply = ({ instructions }) => referenceReply(instructions, TOPIC);
  const driver = join(import.meta.dirname, "reference/driver.py");
  // It keeps caches in the home folder.
  const env = { ...process.env, HOME: scratch, HF_HUB_DISABLE_TELEMETRY: "1", DO_NOT_TRACK: "1" };
  const { stdout } = await run(python, [driver, fake.url, passages, TOPIC, join(scratch, "output")], { env });
  const seconds = Number(stdout.trim().split("\n").at(-1));
  // The first call only warms its client up.
  report(`knowledge-storm ${VERSION}`, fake.requests.slice(1), seconds);
  return seconds;
}

try {
  const python = process.argv[2] ?? (await install());
  console.log("| | Calls | Longest chain | Prompt tokens | Seconds |\n| --- | --: | --: | --: | --: |");
  const { seconds, chain } = await ours();
  const ratio = seconds / (await theirs(python));
  const overChain = (seconds * 1000) / (chain * DELAY_MS);
  console.log(`\nOur time is ${ratio.toFixed(2)} of theirs, and ${overChain.toFixed(2)} times that of our own chain.`);
} finally {
  await fake.close();
}
