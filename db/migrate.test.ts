import { execFile } from "node:child_process";
import { cpSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import Sqlite from "better-sqlite3";
import { afterEach, expect, test, vi } from "vitest";
import { closeDatabase, db } from "./client";
import { databaseFile, dataFolder } from "./folders";
import { ensureCollection, listCollections } from "./library/collections";

afterEach(() => vi.unstubAllEnvs());

/** Makes a data folder with this release, then plays the next release, which has one more migration. */
async function upgradeTo(sql: string): Promise<void> {
  await ensureCollection("handbook");
  closeDatabase();
  const root = join(dataFolder(), "next-release");
  cpSync("drizzle", join(root, "drizzle"), { recursive: true });
  const journalFile = join(root, "drizzle/meta/_journal.json");
  const journal = JSON.parse(readFileSync(journalFile, "utf8"));
  const last = journal.entries.at(-1);
  journal.entries.push({ ...last, idx: last.idx + 1, when: last.when + 1, tag: "next" });
  writeFileSync(journalFile, JSON.stringify(journal));
  writeFileSync(join(root, "drizzle/next.sql"), sql);
  vi.stubEnv("STORMDESK_ROOT", root);
}

const copies = () => readdirSync(join(dataFolder(), "copies")).map((name) => join(dataFolder(), "copies", name));
const hasNotes = (sqlite: Sqlite.Database) =>
  Boolean(sqlite.prepare("SELECT 1 FROM sqlite_schema WHERE name = 'notes'").get());

/** Each loads its modules first, and then they all open the database at the same moment. */
async function openTogether(count: number): Promise<void> {
  const script = `
    const { db } = await import("./db/client.ts");
    const fs = await import("node:fs");
    const folder = process.env.STORMDESK_DATA;
    fs.writeFileSync(folder + "/ready-" + process.pid, "");
    while (fs.readdirSync(folder).filter((name) => name.startsWith("ready-")).length < ${count})
      await new Promise((resolve) => setTimeout(resolve, 1));
    db();`;
  const args = ["--import", "tsx/esm", "--input-type=module", "--eval", script];
  await Promise.all(Array.from({ length: count }, () => promisify(execFile)(process.execPath, args)));
}

test("processes that start together on a new folder all get a database, which only its owner can read", async () => {
  await openTogether(6);
  expect(await listCollections()).toEqual([]);
  expect(statSync(databaseFile()).mode & 0o777).toBe(0o600);
  expect(readdirSync(dataFolder())).not.toContain("copies");
});

test("an upgrade is preceded by one copy, however many processes start", async () => {
  await upgradeTo("CREATE TABLE notes (text TEXT);");
  await openTogether(4);
  expect(hasNotes(db().$client)).toBe(true);
  expect(copies()).toHaveLength(1);
  const copy = new Sqlite(copies()[0], { readonly: true });
  expect(hasNotes(copy)).toBe(false);
  expect(copy.prepare("SELECT name FROM collections").pluck().all()).toEqual(["handbook"]);
  copy.close();
});

test("an upgrade that fails half-way leaves the old release's database", async () => {
  await upgradeTo("CREATE TABLE notes (text TEXT);--> statement-breakpoint\nDROP TABLE missing;");
  expect(db).toThrow(/no such table: missing/);
  vi.unstubAllEnvs();
  expect(hasNotes(db().$client)).toBe(false);
  expect(await listCollections()).toHaveLength(1);
});

test("a database from a newer release is refused, and not a byte changes", async () => {
  await upgradeTo("CREATE TABLE notes (text TEXT);");
  db();
  closeDatabase();
  vi.unstubAllEnvs();
  const before = readFileSync(databaseFile());
  expect(db).toThrow(/newer release/);
  expect(readFileSync(databaseFile()).equals(before)).toBe(true);
});

test("a file that is no database is named, and kept", () => {
  writeFileSync(databaseFile(), "Not a database at all, but somebody's notes.");
  expect(db).toThrow(/Cannot open .*stormdesk\.db.*restore a backup/);
  expect(readFileSync(databaseFile(), "utf8")).toContain("notes");
});
