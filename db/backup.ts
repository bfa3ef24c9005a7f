import { copyFileSync, existsSync, statSync } from "node:fs";
import Sqlite from "better-sqlite3";
import { isProblem, Problem } from "#lib/domain/problem";
import { db } from "./client";
import { databaseFile, dataFolder } from "./folders";
import { pendingMigrations } from "./migrate";
import { writeWhole } from "./whole-file";

function inspect(file: string, check: (sqlite: Sqlite.Database) => boolean): boolean {
  let sqlite: Sqlite.Database | undefined;
  try {
    sqlite = new Sqlite(file, { readonly: true, fileMustExist: true });
    return !pendingMigrations(sqlite).isNew && check(sqlite);
  } catch (error) {
    if (isProblem(error)) throw error;
    return false;
  } finally {
    sqlite?.close();
  }
}

/** One snapshot of everything stored, while others go on writing. It replaces an earlier backup, and nothing else. */
export async function backUp(file: string): Promise<void> {
  if (!existsSync(databaseFile())) {
    throw new Problem("not-found", `There is no Stormdesk data in ${dataFolder()}. Set STORMDESK_DATA.`);
  }
  // A live database is in WAL mode, and a backup never is.
  const replaceable = (sqlite: Sqlite.Database) => sqlite.pragma("journal_mode", { simple: true }) !== "wal";
  if (existsSync(file) && statSync(file).size > 0 && !inspect(file, replaceable)) {
    throw new Problem("conflict", `${file} exists and is not a Stormdesk backup. Name another file.`);
  }
  writeWhole(file, (partial) => db().$client.prepare("VACUUM INTO ?").run(partial));
}

/** Only into a data folder without a database, so that it can destroy nothing and no server can be using it. */
export async function restore(file: string): Promise<void> {
  if (!existsSync(file)) throw new Problem("not-found", `There is no file ${file}.`);
  if (["", "-wal"].some((suffix) => existsSync(databaseFile() + suffix))) {
    const advice = "Stop the server and move that folder away, or set STORMDESK_DATA to a new one.";
    throw new Problem("conflict", `${dataFolder()} already holds data. ${advice}`);
  }
  if (!inspect(file, (sqlite) => sqlite.pragma("quick_check", { simple: true }) === "ok")) {
    throw new Problem("unreadable", `${file} is damaged, or is not a Stormdesk backup.`);
  }
  writeWhole(databaseFile(), (partial) => copyFileSync(file, partial));
  db();
}
