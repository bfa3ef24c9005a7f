import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { expect, type Page, test } from "@playwright/test";
import { SAMPLE_TOPICS } from "#lib/library/sample";
import { startApp } from "../harness/app";

const CHECKOUT = join(import.meta.dirname, "../..");

let folder = "";
test.beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "stormdesk-package-"));
});
test.afterEach(() => rmSync(folder, { recursive: true, force: true }));

/** As a user's shell would run it: with the system's Node, and none of what `npm run` adds. */
function shell(cwd: string, [program = "", ...args]: string[], env: Record<string, string> = {}): string {
  const added = /^(npm_(?!config_(registry|cache)$)|INIT_CWD$|STORMDESK_(?!MODELS$)|OPENAI_)/;
  const inherited = Object.fromEntries(Object.entries(process.env).filter(([name]) => !added.test(name)));
  const PATH = process.env.PATH?.split(delimiter)
    .filter((entry) => !entry.includes("node_modules"))
    .join(delimiter);
  const all = { ...inherited, PATH, ...env } as unknown as NodeJS.ProcessEnv;
  return execFileSync(program, args, { cwd, env: all, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });
}

async function writeTheSample(page: Page, command: string, installed: string): Promise<void> {
  const topic = SAMPLE_TOPICS[0] ?? "";
  writeFileSync(join(folder, ".env"), "STORMDESK_DATA=data\n");
  shell(folder, [command, "add", join(installed, "samples/larkspur")]);
  expect(shell(folder, [command, "write", topic])).toContain("[1]");
  expect(existsSync(join(folder, "data/stormdesk.db"))).toBe(true);

  const app = await startApp({ launcher: join(installed, "bin/stormdesk.mjs") });
  try {
    await page.goto(app.url);
    await page.getByRole("button", { name: topic }).click();
    await page.getByRole("link", { name: "Read the article" }).click({ timeout: 300_000 });
    await expect(page.getByRole("heading", { name: "References" })).toBeVisible();
    await expect(page.getByRole("heading", { level: 1 })).toHaveCSS("font-family", /Source Serif/);
    expect(await app.stop()).toBe(0);
  } finally {
    await app.dispose();
  }
}

test("the tarball installs globally, and works from any folder", async ({ page }) => {
  shell(CHECKOUT, ["npm", "pack", "--silent", "--pack-destination", folder]);
  const [tarball = ""] = readdirSync(folder);
  shell(folder, ["npm", "install", "--global", "--prefix", folder, `./${tarball}`], {
    ONNXRUNTIME_NODE_INSTALL: "skip",
  });
  const installed = join(folder, "lib/node_modules/stormdesk");
  expect(existsSync(join(installed, "node_modules/onnxruntime-node"))).toBe(true);
  const command = join(folder, "bin/stormdesk");
  await writeTheSample(page, command, installed);
  expect(shell(folder, [command, "ask", "How long does a refund take to reach my card?"])).toContain("business days");
  writeFileSync(join(folder, "page.md"), "# Refunds\n\nWe do not refund monthly plans.\n");
  expect(JSON.parse(shell(folder, [command, "verify", "page.md", "--json"])).verdict).toBe("supported");
});

test("the last commit installs from git, although the inference runtime's install script fails", async ({ page }) => {
  writeFileSync(join(folder, "package.json"), "{}");
  // With this value the script throws before it downloads anything.
  shell(folder, ["npm", "install", `git+file://${CHECKOUT}`], { ONNXRUNTIME_NODE_INSTALL: "fail" });
  await writeTheSample(page, join(folder, "node_modules/.bin/stormdesk"), join(folder, "node_modules/stormdesk"));
});
