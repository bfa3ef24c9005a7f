// This runs before anything is installed, on Node 20, so it imports nothing but Node's own modules.
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join, sep } from "node:path";
import { nodeIsTooOld, root } from "./pinned-node.mjs";

const readJson = (path) => JSON.parse(readFileSync(join(root, path), "utf8"));

/** Runs a step in the checkout, keeps its output off standard output, and stops if it fails. */
export function run(program, args, env = {}, shell = false) {
  const { status, error } = spawnSync(program, args, {
    cwd: root,
    shell,
    stdio: ["ignore", 2, 2],
    env: { ...process.env, ...env },
  });
  if (error) console.error(`Cannot run ${program}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

function npm(...args) {
  const { npm_node_execpath: node, npm_execpath: cli } = process.env;
  // The npm that started us passes on its own flags, as in `npm pack --dry-run`.
  const flags = ["--prefix", ".", "--global=false", "--dry-run=false", "--loglevel=error"];
  if (node && cli?.endsWith("npm-cli.js")) run(node, [cli, ...args, ...flags]);
  // On Windows npm is a batch file, which only a shell runs.
  else run("npm", [...args, ...flags], {}, process.platform === "win32");
}

/** A command starts often, so unless `thorough` only the packages that the product itself imports are looked at. */
function matchesLockfile(thorough) {
  const { packages } = readJson("package-lock.json");
  // Most optional packages are for other platforms, but the ones that we name are wanted wherever they run.
  const named = Object.keys(packages[""].optionalDependencies ?? {}).map((name) => `node_modules/${name}`);
  const direct = Object.keys(packages[""].dependencies).map((name) => `node_modules/${name}`);
  return Object.entries(packages).every(([path, { version, optional, devOptional, os, cpu }]) => {
    if (!thorough && !direct.includes(path)) return true;
    if (path === "" || ((optional || devOptional) && !named.includes(path))) return true;
    if (![os ?? process.platform].flat().includes(process.platform)) return true;
    if (![cpu ?? process.arch].flat().includes(process.arch)) return true;
    const manifest = join(path, "package.json");
    return existsSync(join(root, manifest)) && readJson(manifest).version.replace(/^v/, "") === version;
  });
}

/** Windows cannot delete a program that is running, as `npm ci` would, but it can move one. */
function moveAside(program) {
  const folder = join(root, ".replaced-node");
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
  renameSync(program, join(folder, "node.exe"));
}

/**
 * Installs without scripts, which only download or compile what we do not use.
 * Gives whether the work must go on under the pinned Node, because this one is too old or has been replaced.
 */
export function install({ thorough }) {
  const modules = join(root, "node_modules");
  if (existsSync(join(modules, "tsx")) && matchesLockfile(thorough)) return nodeIsTooOld;
  console.error("Installing dependencies…");
  const onPinnedNode = process.execPath.startsWith(modules + sep);
  if (onPinnedNode && process.platform === "win32") moveAside(process.execPath);
  npm("ci", "--ignore-scripts", "--include=dev", "--include=optional");
  if (nodeIsTooOld || onPinnedNode) return true;
  // npm puts these links first on a script's PATH, where they would hide the machine's own Node.
  for (const link of ["node", "node.cmd", "node.ps1"]) rmSync(join(modules, ".bin", link), { force: true });
  return false;
}
