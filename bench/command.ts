import { spawnSync } from "node:child_process";
import { join } from "node:path";

const LAUNCHER = join(import.meta.dirname, "../bin/stormdesk.mjs");

/** Runs a command on the benchmark's data folder. Its messages are shown only if it ends with a status not in `allowed`. */
export function stormdesk(args: string[], allowed = [0]): { status: number; stdout: string } {
  const { status, stdout, stderr } = spawnSync(process.execPath, [LAUNCHER, ...args], {
    encoding: "utf8",
    maxBuffer: 2 ** 30,
  });
  if (status === null || !allowed.includes(status)) throw new Error(`stormdesk ${args[0]} failed: ${stderr}`);
  return { status, stdout };
}

export const jsonLines = <Row>(text: string): Row[] =>
  text
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
