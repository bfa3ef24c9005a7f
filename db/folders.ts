import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";

export function dataFolder(): string {
  return resolve(/* turbopackIgnore: true */ process.env.STORMDESK_DATA || join(homedir(), ".stormdesk"));
}

export function databaseFile(): string {
  return join(/* turbopackIgnore: true */ dataFolder(), "stormdesk.db");
}

/** Where the package is installed. Bundled code cannot tell from its own path, so the launcher says. */
export function packageFolder(): string {
  return process.env.STORMDESK_ROOT || process.cwd();
}

export function packageVersion(): string {
  return JSON.parse(readFileSync(join(/* turbopackIgnore: true */ packageFolder(), "package.json"), "utf8")).version;
}
