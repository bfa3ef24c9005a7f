import { createHash } from "node:crypto";
import { newId } from "#lib/domain/ids";

/** 160 random bits. */
export function newSecret(): string {
  return newId(32);
}

/** What is stored in its place, so that a backup lets nobody in. A random secret needs no slow hash. */
export function hashOf(secret: string): string {
  return createHash("sha256").update(secret).digest("hex");
}
