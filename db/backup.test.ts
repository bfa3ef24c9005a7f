import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, test } from "vitest";
import { backUp, restore } from "./backup";
import { closeDatabase } from "./client";
import { databaseFile, dataFolder } from "./folders";
import { ensureCollection, listCollections } from "./library/collections";

let file = "";
beforeEach(async () => {
  file = join(dataFolder(), "backups", "it's today.db");
  await ensureCollection("handbook");
});

function moveToNewFolder(): void {
  closeDatabase();
  process.env.STORMDESK_DATA = join(dataFolder(), "new");
}

test("a backup is one private file, which the next backup replaces and which restores", async () => {
  await backUp(file);
  await ensureCollection("policies");
  await backUp(file);
  expect(readdirSync(join(file, ".."))).toEqual(["it's today.db"]);
  expect(statSync(file).mode & 0o777).toBe(0o600);
  moveToNewFolder();
  await restore(file);
  expect((await listCollections()).map(({ name }) => name).sort()).toEqual(["handbook", "policies"]);
});

test("a backup overwrites neither the database nor somebody's file", async () => {
  const notes = join(dataFolder(), "notes.md");
  writeFileSync(notes, "Notes");
  for (const path of [databaseFile(), `${databaseFile()}-wal`, notes, dataFolder()]) {
    await expect(backUp(path)).rejects.toMatchObject({ code: "conflict" });
  }
  await expect(backUp(join(notes, "backup.db"))).rejects.toThrow(/Cannot write/);
  expect(readFileSync(notes, "utf8")).toBe("Notes");
  expect(await listCollections()).toHaveLength(1);
});

test("a mistyped data folder gives an error, and not an empty backup", async () => {
  moveToNewFolder();
  await expect(backUp(file)).rejects.toThrow(/no Stormdesk data/);
});

test("a restore replaces no data, and refuses a file that was cut short", async () => {
  await backUp(file);
  await expect(restore(file)).rejects.toThrow(/already holds data/);
  truncateSync(file, statSync(file).size / 2);
  moveToNewFolder();
  await expect(restore(file)).rejects.toThrow(/damaged/);
  expect(existsSync(databaseFile())).toBe(false);
});

test("an interrupted copy is finished, and what a killed one left is cleared away by the next", async () => {
  const folder = join(dataFolder(), "interrupted");
  const interrupt = (signal: string) => {
    const script = `
      const { writeWhole } = await import("./db/whole-file.ts");
      const fs = await import("node:fs");
      writeWhole(process.argv[1], (partial) => {
        fs.writeFileSync(partial, "half");
        process.kill(process.pid, "${signal}");
        fs.writeFileSync(partial, "whole");
      });`;
    spawnSync(process.execPath, ["--import", "tsx/esm", "--input-type=module", "-e", script, join(folder, "copy.db")]);
  };
  interrupt("SIGKILL");
  expect(readdirSync(folder)).not.toContain("copy.db");
  interrupt("SIGINT");
  expect(readdirSync(folder)).toEqual(["copy.db"]);
  expect(readFileSync(join(folder, "copy.db"), "utf8")).toBe("whole");
});
