// npm run bench runs every benchmark that needs no outside data. npm run bench -- NAME [ARGUMENTS] runs one.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, cpus, tmpdir, totalmem } from "node:os";
import { join } from "node:path";

const SELF_CONTAINED = [
  "quoting",
  "ask",
  "load",
  "large-files",
  "home",
  "check-speed",
  "check-runtime",
  "verify-again",
  "altered-sentences",
  "search-scale",
  "sync",
  "nodes",
  "reference",
];
const NEED_DATA = ["articles", "claims", "pages", "retrieval", "expansion", "floor"];

const [name, ...args] = process.argv.slice(2);
if (name && ![...SELF_CONTAINED, ...NEED_DATA].includes(name)) {
  console.error(`There is no benchmark “${name}”. Choose from: ${[...SELF_CONTAINED, ...NEED_DATA].join(", ")}.`);
  process.exit(2);
}

console.log(
  `${availableParallelism()} cores of ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GB, Node ${process.version}`,
);
// Never the user's own data. A named folder is kept, so that a second run reuses its embeddings and labels.
const scratch = mkdtempSync(join(tmpdir(), "stormdesk-bench-"));
const env = { ...process.env, STORMDESK_DATA: process.env.STORMDESK_BENCH_DATA ?? scratch };
for (const one of name ? [name] : SELF_CONTAINED) {
  console.log(`\n## ${one}\n`);
  const script = join(import.meta.dirname, `${one}.ts`);
  const { status } = spawnSync(process.execPath, ["--import", "tsx/esm", script, ...args], { env, stdio: "inherit" });
  if (status !== 0) process.exitCode = 1;
}
rmSync(scratch, { recursive: true, force: true });
