// This runs before anything is installed, on Node 20, so it imports nothing but Node's own modules.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pinnedNode, root } from "./pinned-node.mjs";

const readJson = (path) => JSON.parse(readFileSync(join(root, path), "utf8"));

/** Runs a step in the checkout, keeps its output off standard output, and stops if it fails. */
export function run(program, args, env = {}) {
  const { status, error } = spawnSync(program, args, {
    cwd: root,
    stdio: ["ignore", 2, 2],
    env: { ...process.env, ...env },
  });
  if (error) console.error(`Cannot run ${program}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

function npm(...args) {
  const { npm_node_execpath: node, npm_execpath: cli } = process.env;
  // The npm that started us passes on its own flags, as in `npm pack --dry-run`.
  const flags = ["--prefix", root, "--global=false", "--dry-run=false", "--loglevel=error"];
  if (node && cli?.endsWith("npm-cli.js")) run(node, [cli, ...args, ...flags]);
  else run("npm", [...args, ...flags]);
}

function matchesLockfile() {
  const { packages } = readJson("package-lock.json");
  // Most optional packages are for other platforms, but the ones that we name are wanted everywhere.
  const named = Object.keys(packages[""].optionalDependencies ?? {}).map((name) => `node_modules/${name}`);
  return Object.entries(packages).every(([path, { version, optional, devOptional }]) => {
    if (path === "" || ((optional || devOptional) && !named.includes(path))) return true;
    const manifest = join(path, "package.json");
    return existsSync(join(root, manifest)) && readJson(manifest).version.replace(/^v/, "") === version;
  });
}

/** Only one install script is needed, the one that fetches Node. The others download or compile what we do not use. */
export function install({ thorough }) {
  if (!existsSync(join(root, "node_modules", "node")) || (thorough && !matchesLockfile())) {
    console.error("Installing dependencies…");
    npm("ci", "--ignore-scripts", "--include=dev", "--include=optional");
  }
  if (!pinnedNode()) npm("rebuild", "node", "--ignore-scripts=false");
}
