import { randomBytes } from "node:crypto";
import { existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { dataFolder } from "./folders";

const RESERVE_BYTES = 1024 * 1024;
const CODES = ["SQLITE_FULL", "SQLITE_IOERR_SHMSIZE", "ENOSPC", "EDQUOT"];

export const DISK_FULL =
  "The disk that holds the data folder is full. Nothing stored is lost: free some space and try again.";

const reserve = () => join(dataFolder(), "reserve");

export function isDiskFull(error: unknown): boolean {
  return error instanceof Error && (("code" in error && CODES.includes(String(error.code))) || isDiskFull(error.cause));
}

/** Sets a little space aside, so that a run which meets a full disk can still record why it stopped. */
export function keepReserve(): void {
  try {
    // Random, because a file system that compresses would store zeros in no space at all.
    if (!existsSync(reserve())) writeFileSync(reserve(), randomBytes(RESERVE_BYTES));
  } catch {
    spendReserve();
  }
}

export function spendReserve(): void {
  rmSync(reserve(), { force: true });
}
