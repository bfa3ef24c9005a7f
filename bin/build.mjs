// Builds the web app, unless the last build was made from the same source.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const FOLDERS = ["app", "components", "db", "lib", "public"];
const FILES = ["next.config.ts", "package-lock.json", "package.json", "postcss.config.mjs", "tsconfig.json"];
const STAMP = ".next/source-hash";

function sourceHash() {
  const inFolders = FOLDERS.filter(existsSync)
    .flatMap((folder) => readdirSync(folder, { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile() && !entry.name.includes(".test."))
    .map((entry) => join(entry.parentPath, entry.name));
  const hash = createHash("sha256");
  for (const file of [...FILES.filter(existsSync), ...inFolders].sort()) hash.update(file).update(readFileSync(file));
  return hash.digest("hex");
}

process.chdir(join(import.meta.dirname, ".."));
const hash = sourceHash();
if (!existsSync(STAMP) || readFileSync(STAMP, "utf8") !== hash) {
  const { status } = spawnSync(process.execPath, ["node_modules/next/dist/bin/next", "build"], {
    stdio: ["ignore", 2, 2],
    env: { ...process.env, NODE_ENV: "production", NEXT_TELEMETRY_DISABLED: "1", __NEXT_PROCESSED_ENV: "true" },
  });
  if (status !== 0) process.exit(1);
  writeFileSync(STAMP, hash);
}
