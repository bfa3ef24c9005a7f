import { chmodSync, mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { messageOf, Problem } from "#lib/domain/problem";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"];

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

/** Only a process that was killed outright leaves one. */
function removeLeftovers(folder: string): void {
  for (const name of readdirSync(folder)) {
    const pid = /^\.stormdesk-(\d+)\.partial(?:-journal)?$/.exec(name)?.[1];
    if (pid && !isRunning(Number(pid))) rmSync(join(folder, name), { force: true });
  }
}

/** A full disk or a crash never leaves half a file under the real name. Ctrl-C lets the file be finished. */
export function writeWhole(file: string, write: (partial: string) => void): void {
  const partial = join(dirname(file), `.stormdesk-${process.pid}.partial`);
  const carryOn = () => {};
  for (const signal of SIGNALS) process.on(signal, carryOn);
  try {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    removeLeftovers(dirname(file));
    writeFileSync(partial, "", { mode: 0o600 });
    try {
      write(partial);
      chmodSync(partial, 0o600);
      renameSync(partial, file);
    } finally {
      rmSync(partial, { force: true });
    }
  } catch (error) {
    throw new Problem("unavailable", `Cannot write ${file}: ${messageOf(error)}.`, { cause: error });
  } finally {
    for (const signal of SIGNALS) process.off(signal, carryOn);
  }
}
