// The package's scripts. Each works in a bare clone: it installs what is missing, then goes on under a Node that is new enough.
import { installBrowser } from "./browser.mjs";
import { build } from "./build.mjs";
import { install, run } from "./install.mjs";
import { handOver, NO_NODE, pinnedNode, root } from "./pinned-node.mjs";

const [name, ...args] = process.argv.slice(2);

const tool = (path, ...toolArgs) => run(process.execPath, [`node_modules/${path}`, ...toolArgs]);

async function cli(...command) {
  process.argv.splice(2, 1, ...command);
  await import("./stormdesk.mjs");
}

const tasks = {
  build,
  prepare: build,
  cli,
  dev: () => cli("serve", "--dev"),
  async start() {
    build();
    await cli("serve");
  },
  bench() {
    build();
    run(process.execPath, ["--import", "tsx/esm", "bench/main.ts", ...args]);
  },
  unit: () => tool("vitest/vitest.mjs", "run", ...args),
  async e2e() {
    await installBrowser();
    build();
    tool("@playwright/test/cli.js", "test", ...args);
  },
  async "test-package"() {
    await installBrowser();
    tool("@playwright/test/cli.js", "test", "--config", "e2e/package/playwright.config.ts", ...args);
  },
  async test() {
    tool("@biomejs/biome/bin/biome", "check");
    tool("knip/bin/knip.js", "--no-progress");
    // Before the types, some of which the build writes, and before the unit tests that start the real server.
    build();
    tool("typescript/bin/tsc");
    tasks.unit();
    await tasks.e2e();
  },
};

// npm runs `prepare` when it packs, or installs us from git, but also after a plain install in the checkout.
const { npm_command, npm_config_local_prefix, npm_config_global } = process.env;
const plainInstall =
  !["pack", "publish"].includes(npm_command) && npm_config_local_prefix === root && !npm_config_global;

if (name !== "prepare" || !plainInstall) {
  if (!install({ thorough: name !== "cli" })) await tasks[name]();
  else if (pinnedNode()) handOver(pinnedNode(), process.argv.slice(1));
  else {
    console.error(NO_NODE);
    process.exitCode = 1;
  }
}
