import { setTimeout as pause } from "node:timers/promises";
import { closeCollection, eraseDocuments } from "#db/library/document-removal";
import { holdingOf, holdingsOf, retireDocuments } from "#db/library/document-versions";
import { versionsOf } from "#db/library/documents";
import { Problem } from "#lib/domain/problem";

const DOCUMENTS_AT_ONCE = 25;

/** Short transactions with pauses between them, so that the server stays responsive. */
async function inBatches(items: string[], work: (batch: string[]) => Promise<unknown>): Promise<void> {
  for (let at = 0; at < items.length; at += DOCUMENTS_AT_ONCE) {
    if (at > 0) await pause(2);
    await work(items.slice(at, at + DOCUMENTS_AT_ONCE));
  }
}

/** Takes documents out of search, and keeps their text for the articles that cite it. */
export async function removeDocuments(ids: string[], byHand = false): Promise<void> {
  await inBatches(ids, (batch) => retireDocuments(batch, byHand));
}

/** Removes the versions that a person saw, or none of them if one is no longer the current one. */
export async function removeSeen(collectionId: string, ids: string[], byHand: boolean): Promise<void> {
  const current = new Set((await holdingsOf(collectionId)).map(({ id }) => id));
  const outdated = ids.find((id) => !current.has(id));
  if (outdated === undefined) return removeDocuments(ids, byHand);
  const seen = await holdingOf(collectionId, outdated);
  if (!seen) throw new Problem("not-found", "Nothing was removed: this document no longer exists.");
  const now = (await versionsOf(collectionId, seen.origin)).find((version) => version.current);
  const change = now ? `has added version ${now.version} of ${seen.origin}` : `has already removed ${seen.origin}`;
  throw new Problem(
    "conflict",
    `Nothing was removed: someone ${change} since this page was loaded. Reload it to see that.`,
  );
}

/** Erases a collection's documents, except those in a run's trail, which stay as removed ones. */
export async function deleteCollection(id: string): Promise<void> {
  const { origins } = await closeCollection(id);
  await inBatches(origins, (batch) => eraseDocuments(id, batch));
}
