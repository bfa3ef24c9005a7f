import { dirname, join } from "node:path";
import Sqlite from "better-sqlite3";
import { type MigrationMeta, readMigrationFiles } from "drizzle-orm/migrator";
import { Problem } from "#lib/domain/problem";
import { packageFolder } from "./folders";
import { writeWhole } from "./whole-file";

/** Only reads. Refuses a database that has had a migration which this release does not know. */
export function pendingMigrations(sqlite: Sqlite.Database): { pending: MigrationMeta[]; isNew: boolean } {
  const known = readMigrationFiles({ migrationsFolder: join(packageFolder(), "drizzle") });
  const tracked = sqlite.prepare("SELECT 1 FROM sqlite_schema WHERE name = '__drizzle_migrations'").get();
  const applied = tracked ? sqlite.prepare("SELECT created_at FROM __drizzle_migrations").pluck().all() : [];
  if (applied.some((time) => !known.some(({ folderMillis }) => folderMillis === time))) {
    throw new Problem(
      "conflict",
      `${sqlite.name} was written by a newer release of Stormdesk, and has not been touched. ` +
        "Upgrade Stormdesk, or restore a copy from before the upgrade.",
    );
  }
  return { pending: known.filter(({ folderMillis }) => !applied.includes(folderMillis)), isNew: !applied.length };
}

function keepCopy(file: string): void {
  // A second connection, since the first is in a transaction. Its lock keeps the copy current.
  const reader = new Sqlite(file, { readonly: true });
  try {
    const time = new Date().toISOString().replace(/[:.]/g, "-");
    const copy = join(dirname(file), "copies", `before-upgrade-${time}.db`);
    writeWhole(copy, (partial) => reader.prepare("VACUUM INTO ?").run(partial));
  } finally {
    reader.close();
  }
}

/**
 * Brings the database up to this release, wholly or not at all, after copying it.
 * Drizzle's own migrator decides before it takes the write lock, so of two processes that start together one fails.
 */
export function migrate(sqlite: Sqlite.Database): void {
  const apply = sqlite.transaction(() => {
    const { pending, isNew } = pendingMigrations(sqlite);
    if (pending.length && !isNew) keepCopy(sqlite.name);
    sqlite.exec(
      "CREATE TABLE IF NOT EXISTS __drizzle_migrations (id INTEGER PRIMARY KEY, hash TEXT, created_at NUMERIC)",
    );
    for (const { sql, hash, folderMillis } of pending) {
      for (const statement of sql) sqlite.exec(statement);
      sqlite.prepare("INSERT INTO __drizzle_migrations (hash, created_at) VALUES (?, ?)").run(hash, folderMillis);
    }
    if (sqlite.prepare("PRAGMA foreign_key_check").get()) throw new Error("The migration left rows without a parent.");
  });
  // SQLite changes a table by dropping it, which would otherwise delete every row that refers to it.
  sqlite.pragma("foreign_keys = OFF");
  apply.immediate();
  sqlite.pragma("foreign_keys = ON");
}
