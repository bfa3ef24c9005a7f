import { setTimeout as pause } from "node:timers/promises";
import { closeCollection, eraseDocuments } from "#db/library/document-removal";
import { retireDocuments } from "#db/library/document-versions";

const DOCUMENTS_AT_ONCE = 25;

/** Short transactions with pauses between them, so that the server stays responsive. */
async function inBatches(items: string[], work: (batch: string[]) => Promise<unknown>): Promise<void> {
  for (let at = 0; at < items.length; at += DOCUMENTS_AT_ONCE) {
    if (at > 0) await pause(2);
    await work(items.slice(at, at + DOCUMENTS_AT_ONCE));
  }
}

/** Takes documents out of search, and keeps their text for the articles that cite it. */
export async function removeDocuments(ids: string[]): Promise<void> {
  await inBatches(ids, retireDocuments);
}

/** Erases a collection's documents, except those in a run's trail, which stay as removed ones. */
export async function deleteCollection(id: string): Promise<void> {
  const { origins } = await closeCollection(id);
  await inBatches(origins, (batch) => eraseDocuments(id, batch));
}
