import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { dataFolder } from "#db/folders";

const LAUNCHER = join(import.meta.dirname, "stormdesk.mjs");

function launch(args: string[], cwd: string, env: Record<string, string | undefined> = {}) {
  return promisify(execFile)(process.execPath, [LAUNCHER, ...args], { cwd, env: { ...process.env, ...env } });
}

test("under npm, a relative path means the folder where the command was typed", async () => {
  writeFileSync(join(dataFolder(), "page.md"), "Typed here.");
  // It also must not matter what project that folder belongs to.
  writeFileSync(join(dataFolder(), "tsconfig.json"), '{ "extends": "missing" }');
  const { stdout } = await launch(["read", "page.md"], ".", { INIT_CWD: dataFolder(), npm_lifecycle_event: "cli" });
  expect(stdout).toContain("Typed here.");
});

test(".env is read unless it is turned off, and the environment wins over it", async () => {
  const folder = join(dataFolder(), "project");
  mkdirSync(folder);
  writeFileSync(join(folder, ".env"), "STORMDESK_DATA=from-file\n");
  const folderUsed = (env: Record<string, string | undefined>) =>
    launch(["backup", "copy.db"], folder, { HOME: folder, STORMDESK_DATA: undefined, ...env }).catch(
      ({ stderr }) => /project\/(\S+)\. Set/.exec(stderr)?.[1],
    );
  expect(await folderUsed({ STORMDESK_ENV_FILE: undefined })).toBe("from-file");
  expect(await folderUsed({ STORMDESK_ENV_FILE: undefined, STORMDESK_DATA: "from-shell" })).toBe("from-shell");
  expect(await folderUsed({ STORMDESK_ENV_FILE: "none" })).toBe(".stormdesk");
  expect(existsSync(join(folder, "copy.db"))).toBe(false);
});

test("a closed pipe ends a command quietly", async () => {
  const file = join(dataFolder(), "long.txt");
  writeFileSync(file, "A line that nobody reads.\n\n".repeat(8000));
  const child = spawn(process.execPath, [LAUNCHER, "read", file]);
  child.stdout.destroy();
  const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, "exit")]);
  expect({ stderr, status }).toEqual({ stderr: "", status: 0 });
});

test("wrong usage of serve exits with 2", async () => {
  await expect(launch(["serve", "--port", "eighty"], ".")).rejects.toMatchObject({ code: 2 });
  await expect(launch(["serve"], ".", { PORT: "eighty" })).rejects.toThrow(/PORT/);
  await expect(launch(["serve", "--public-url", "docs.example.com"], ".")).rejects.toMatchObject({ code: 2 });
});

test.each(["darwin arm64", "darwin x64", "linux arm64", "linux x64", "win32 arm64", "win32 x64"])(
  "the lock file has a Node for %s",
  (platform) => {
    const { packages } = JSON.parse(readFileSync("package-lock.json", "utf8"));
    const nodes = Object.values<{ bin?: { node?: string }; os?: string; cpu?: string }>(packages).filter(
      ({ bin }) => bin?.node,
    );
    expect(nodes.map(({ os, cpu }) => `${os} ${cpu}`)).toContain(platform);
  },
);
