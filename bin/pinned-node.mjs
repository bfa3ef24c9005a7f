import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { constants } from "node:os";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const root = resolve(fileURLToPath(import.meta.url), "../..");

/** The SQLite driver crashes without a message on Node 20, and the code uses what came with 24. */
export const nodeIsTooOld = Number.parseInt(process.versions.node, 10) < 24;

/** The binary of the `node` package, or null if it is not installed. */
export function pinnedNode() {
  try {
    const folder = dirname(createRequire(import.meta.url).resolve("node/package.json"));
    return ["node", "node.exe"].map((name) => join(folder, "bin", name)).find(existsSync) ?? null;
  } catch {
    return null;
  }
}

/** Runs a program in place of this one: it gets the signals, and its exit status is ours. */
export function handOver(program, args) {
  const child = spawn(program, args, { stdio: "inherit" });
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => child.kill(signal));
  child.on("exit", (status, signal) => process.exit(status ?? 128 + constants.signals[signal]));
}
