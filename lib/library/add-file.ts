import { setTimeout as pause } from "node:timers/promises";
import { type Arrival, storeDocuments } from "#db/library/document-versions";
import { PASSAGES_AT_ONCE, PAUSE_MS } from "#db/library/staged-passages";
import type { Commit } from "#lib/domain/library/document";
import type { AddResult } from "#lib/domain/library/library";
import { isProblem } from "#lib/domain/problem";
import type { Include } from "./block";
import { readDocuments } from "./read-file";
import type { ReadDocument } from "./reader-process";

export type NewFile = {
  collectionId: string;
  /** Its path below the folder that was added, its name, or its URL. */
  origin: string;
  bytes: Uint8Array;
  /** Names the folder that it came from. Without one, it never takes a known origin unless `replace` is set. */
  folder?: string | null;
  replace?: boolean;
  preview?: boolean;
  /** Leave it out if a person has removed it. */
  keepOut?: boolean;
  /** Take over a document with the same text that was added by hand. */
  adopt?: boolean;
  /** For a fetched page: its address after redirects, and what the server called it. */
  url?: string;
  contentType?: string;
  commit?: Commit;
  include?: Include;
  signal?: AbortSignal;
  /** Told of work that takes long, such as recognising text. */
  onProgress?: (note: string) => void;
};

function* batchesOf(documents: ReadDocument[]): Generator<ReadDocument[]> {
  let batch: ReadDocument[] = [];
  let passages = 0;
  for (const document of documents) {
    batch.push(document);
    passages += document.passages.length;
    if (passages < PASSAGES_AT_ONCE) continue;
    yield batch;
    [batch, passages] = [[], 0];
  }
  if (batch.length) yield batch;
}

/** A refusal as a result, so that the other files go on. Anything unexpected is thrown again. */
export function refusal(origin: string, error: unknown): AddResult {
  if (isProblem(error)) return { origin, status: "refused", message: error.message };
  throw error;
}

/** Reads and stores one file. A corpus CSV has a result for each row; a file that cannot be read has one that says why. */
export async function addFile(file: NewFile): Promise<AddResult[]> {
  const { collectionId, origin, bytes, url, contentType, signal, folder = null, replace = false, preview } = file;
  const arrival: Arrival = {
    collectionId,
    source: "library",
    folder,
    file: origin,
    replace,
    preview,
    keepOut: file.keepOut,
    adopt: file.adopt,
    commit: file.commit,
  };
  let documents: ReadDocument[];
  try {
    const onProgress = (note: string) => file.onProgress?.(`${origin}: ${note}`);
    documents = await readDocuments(
      { name: origin, bytes, url, contentType },
      { signal, include: file.include, onProgress },
    );
  } catch (error) {
    return [refusal(origin, error)];
  }
  const results = documents
    .filter(({ passages }) => passages.length === 0)
    .map(({ origin, warning }): AddResult => ({ origin, status: "skipped", message: warning }));
  for (const [index, batch] of [...batchesOf(documents.filter(({ passages }) => passages.length > 0))].entries()) {
    if (index > 0) await pause(PAUSE_MS, undefined, { signal });
    const stored = await storeDocuments(
      batch.map(({ warning: _warning, ...content }) => ({ ...content, url: content.url ?? url ?? null })),
      arrival,
    );
    results.push(...stored.map((result, at) => ({ message: batch[at]?.warning, ...result })));
  }
  return results;
}
