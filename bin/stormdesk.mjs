#!/usr/bin/env node
import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { handOver, NO_NODE, nodeIsTooOld, pinnedNode, root } from "./pinned-node.mjs";

function fail(message) {
  console.error(message);
  process.exit(1);
}

function loadEnvFile(folders) {
  const named = process.env.STORMDESK_ENV_FILE;
  if (named === "none") return;
  const file = named || folders.map((folder) => join(folder, ".env")).find(existsSync);
  try {
    if (file) process.loadEnvFile(file);
  } catch (error) {
    if (named) fail(`Cannot read ${named}, which STORMDESK_ENV_FILE names (${error.code}).`);
  }
}

/** Node reads NODE_EXTRA_CA_CERTS only as it starts, which is before .env. */
async function trust(file) {
  if (!existsSync(file)) fail(`Cannot read ${file}, which NODE_EXTRA_CA_CERTS names.`);
  const { getCACertificates, setDefaultCACertificates } = await import("node:tls");
  setDefaultCACertificates?.([...getCACertificates(), readFileSync(file, "utf8")]);
}

async function launch() {
  // npm runs a script in the package's folder, but a relative path means the folder where it was typed.
  const startedIn = process.cwd();
  const { INIT_CWD, npm_lifecycle_event: script } = process.env;
  if (INIT_CWD && startedIn === root && ["cli", "start", "dev"].includes(script)) process.chdir(INIT_CWD);
  const authoritiesAtStart = process.env.NODE_EXTRA_CA_CERTS;
  loadEnvFile([process.cwd(), startedIn]);
  if (process.env.NODE_EXTRA_CA_CERTS) process.env.NODE_EXTRA_CA_CERTS = resolve(process.env.NODE_EXTRA_CA_CERTS);
  if (!authoritiesAtStart && process.env.NODE_EXTRA_CA_CERTS) await trust(process.env.NODE_EXTRA_CA_CERTS);

  // Child processes start in the package's folder, where a relative path would mean something else.
  const { STORMDESK_MODELS: models, STORMDESK_CHECKER: checker } = process.env;
  if (models) process.env.STORMDESK_MODELS = resolve(models);
  if (checker && checker !== "off" && existsSync(checker)) process.env.STORMDESK_CHECKER = resolve(checker);

  process.env.STORMDESK_ROOT = root;
  process.env.NEXT_TELEMETRY_DISABLED = "1";
  process.env.ORT_DISABLE_TELEMETRY = "1";
  process.env.BETTER_AUTH_TELEMETRY = "0";
  // Whatever TypeScript project the user is standing in has no say in how ours is compiled.
  process.env.TSX_TSCONFIG_PATH = join(root, "tsconfig.json");

  // `stormdesk search … | head` is not an error, and a server outlives the reader of its log.
  process.stdout.on("error", (error) => (error.code === "EPIPE" ? process.exit() : fail(error.message)));
  process.stderr.on("error", () => {});

  // Through the variable, the worker, the readers and the models start from the cache too.
  const { directory } = (await import("node:module")).enableCompileCache();
  if (directory) process.env.NODE_COMPILE_CACHE ??= directory;
  await import("tsx/esm");
  await import("./resolve-drizzle.mjs");
  await import("../lib/cli/main.ts");
}

if (!nodeIsTooOld) await launch();
else if (pinnedNode()) handOver(pinnedNode(), process.argv.slice(1));
else fail(NO_NODE);
