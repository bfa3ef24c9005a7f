import { type ChildProcess, fork } from "node:child_process";
import { join } from "node:path";
import { dataFolder, packageFolder } from "#db/folders";

/**
 * Runs one of the package's own modules, such as `lib/engine/worker/worker-process.ts`, in a child process.
 * A process and not a thread, because native code can be killed or can crash without taking its parent along.
 * The module should exit on `disconnect`.
 */
export function forkModule(path: string, nodeFlags: string[] = [], args: string[] = []): ChildProcess {
  return fork(join(/* turbopackIgnore: true */ packageFolder(), path), args, {
    cwd: packageFolder(),
    env: { ...process.env, STORMDESK_ROOT: packageFolder(), STORMDESK_DATA: dataFolder(), ORT_DISABLE_TELEMETRY: "1" },
    execArgv: ["--import", "tsx/esm", "--import", "./bin/resolve-drizzle.mjs", ...nodeFlags],
    serialization: "advanced",
    // Standard output belongs to a command's result.
    stdio: ["ignore", 2, 2, "ipc"],
  });
}
