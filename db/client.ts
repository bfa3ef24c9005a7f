import { mkdirSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { type BetterSQLite3Database, drizzle } from "drizzle-orm/better-sqlite3";
import { migrate } from "drizzle-orm/better-sqlite3/migrator";
import { dataFolder, packageFolder } from "./folders";

export type Database = BetterSQLite3Database & { $client: Sqlite.Database };

// Next.js loads this module several times in one process; they all share one connection.
const shared = globalThis as { stormdeskDatabase?: Database };

function open(): Database {
  mkdirSync(dataFolder(), { recursive: true, mode: 0o700 });
  const sqlite = new Sqlite(join(dataFolder(), "stormdesk.db"), { timeout: 30_000 });
  sqlite.pragma("journal_mode = WAL");
  sqlite.pragma("synchronous = NORMAL");
  const database = drizzle(sqlite, { casing: "snake_case" });
  migrate(database, { migrationsFolder: join(packageFolder(), "drizzle") });
  sqlite.pragma("foreign_keys = ON");
  return database;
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
