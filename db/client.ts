import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import Sqlite from "better-sqlite3";
import { type BetterSQLite3Database, drizzle } from "drizzle-orm/better-sqlite3";
import { isProblem, messageOf, Problem } from "#lib/domain/problem";
import { isBusy } from "./busy";
import { databaseFile, dataFolder } from "./folders";
import { migrate, pendingMigrations } from "./migrate";

export type Database = BetterSQLite3Database & { $client: Sqlite.Database };

// Next.js loads this module several times in one process; they all share one connection.
const shared = globalThis as { stormdeskDatabase?: Database };

/** Another process may be migrating. */
const OPENING_WAIT_MS = 30_000;
/** Shorter than what is left of a run's lease when it is extended. */
const LOCK_WAIT_MS = 8000;

/** Changing the journal mode does not wait for a lock, as other statements do. */
function enterWal(sqlite: Sqlite.Database): void {
  const deadline = Date.now() + OPENING_WAIT_MS;
  for (;;) {
    try {
      sqlite.pragma("journal_mode = WAL");
      return;
    } catch (error) {
      if (!isBusy(error) || Date.now() > deadline) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
    }
  }
}

function open(): Database {
  let sqlite: Sqlite.Database | undefined;
  try {
    mkdirSync(dataFolder(), { recursive: true, mode: 0o700 });
    // It holds keys and private documents, and the folder may be one that others can read.
    if (!existsSync(databaseFile())) writeFileSync(databaseFile(), "", { flag: "a", mode: 0o600 });
    sqlite = new Sqlite(databaseFile(), { timeout: OPENING_WAIT_MS });
    const { pending } = pendingMigrations(sqlite);
    enterWal(sqlite);
    sqlite.pragma("synchronous = NORMAL");
    if (pending.length) migrate(sqlite);
    sqlite.pragma("foreign_keys = ON");
    sqlite.pragma(`busy_timeout = ${LOCK_WAIT_MS}`);
    return drizzle(sqlite, { casing: "snake_case" });
  } catch (error) {
    sqlite?.close();
    if (isProblem(error) || isBusy(error)) throw error;
    const advice = "Check STORMDESK_DATA, its permissions and the free disk space, or restore a backup.";
    throw new Problem("unavailable", `Cannot open ${databaseFile()}: ${messageOf(error)}. ${advice}`, { cause: error });
  }
}

export function db(): Database {
  shared.stormdeskDatabase ??= open();
  return shared.stormdeskDatabase;
}

/** Takes the write lock first: several processes share the file, and SQLite cannot upgrade a read that is behind. */
export function transaction<Result>(work: () => Result): Result {
  return db().$client.transaction(work).immediate();
}

export function closeDatabase(): void {
  shared.stormdeskDatabase?.$client.close();
  shared.stormdeskDatabase = undefined;
}
