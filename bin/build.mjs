import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { run } from "./install.mjs";
import { root } from "./pinned-node.mjs";

const FOLDERS = ["app", "components", "db", "lib", "public"];
const FILES = ["next.config.ts", "package-lock.json", "postcss.config.mjs", "tsconfig.json", "bin/build.mjs"];
const STAMP = join(root, ".next", "source-hash");

function filesIn(folder) {
  if (!existsSync(join(root, folder))) return [];
  return readdirSync(join(root, folder), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(root, join(entry.parentPath, entry.name)));
}

function sourceHash() {
  const hash = createHash("sha256");
  const source = [...FILES, ...FOLDERS.flatMap(filesIn)].filter((file) => !file.includes(".test."));
  for (const file of source.sort()) hash.update(file).update(readFileSync(join(root, file)));
  return hash.digest("hex");
}

/** Turbopack reaches packages that it does not bundle through links called NAME-HASH, which `npm pack` drops. */
function restorePackageNames() {
  const links = join(root, ".next", "node_modules");
  if (!existsSync(links)) return;
  const aliases = readdirSync(links).flatMap((name) => (name.startsWith("@") ? readdirSync(join(links, name)) : name));
  for (const file of filesIn(".next/server").filter((name) => name.endsWith(".js"))) {
    const code = readFileSync(join(root, file), "utf8");
    const restored = aliases.reduce((text, alias) => text.replaceAll(alias, alias.replace(/-[0-9a-f]+$/, "")), code);
    if (restored !== code) writeFileSync(join(root, file), restored);
  }
  rmSync(links, { recursive: true });
}

/** Builds the web app, unless the last build was made from the same source. */
export function build() {
  const hash = sourceHash();
  if (existsSync(STAMP) && readFileSync(STAMP, "utf8") === hash) return;
  console.error("Building the web app…");
  rmSync(STAMP, { force: true });
  // The last keeps Next.js from loading .env, whose values have no place in a build.
  const env = { NODE_ENV: "production", NEXT_TELEMETRY_DISABLED: "1", __NEXT_PROCESSED_ENV: "true" };
  run(process.execPath, ["node_modules/next/dist/bin/next", "build"], env);
  restorePackageNames();
  writeFileSync(STAMP, hash);
}
