import { setImmediate as nextTurn } from "node:timers/promises";
import { embeddedRows, loadVectors, vectorsVersion } from "#db/search/embeddings";
import { isDownloaded } from "#lib/models/local/local-model";
import { canRead, ENCODERS, type Encoder, encode } from "./encoders";
import { VectorSet } from "./vector-set";
import { unpack } from "./vectors";

const LOADED_AT_ONCE = 2000;

type Held = { version: string; sets: Map<string, VectorSet>; ready: Promise<void> };

// Next.js loads this module several times in one process; they all share the vectors.
const shared = globalThis as { stormdeskVectors?: Map<string, Held> };
shared.stormdeskVectors ??= new Map();
const collections = shared.stormdeskVectors;

async function catchUp(collectionId: string, sets: Held["sets"]): Promise<void> {
  const rows = await embeddedRows(collectionId);
  const current = new Set(rows);
  const known = [...sets.values()];
  for (const set of known) set.keepOnly(current);
  const missing = rows.filter((row) => !known.some((set) => set.has(row)));
  for (let from = 0; from < missing.length; from += LOADED_AT_ONCE) {
    for (const { row, model, vector } of await loadVectors(missing.slice(from, from + LOADED_AT_ONCE))) {
      const set = sets.get(model) ?? new VectorSet();
      sets.set(model, set);
      set.add(row, unpack(vector));
    }
    await nextTurn();
  }
}

/** A collection's vectors by the name of their encoder, brought up to date. */
export async function vectorsOf(collectionId: string): Promise<Map<string, VectorSet>> {
  const version = await vectorsVersion(collectionId);
  const held = collections.get(collectionId) ?? { version: "", sets: new Map(), ready: Promise.resolve() };
  collections.set(collectionId, held);
  if (held.version !== version) {
    held.version = version;
    held.ready = held.ready.then(() => catchUp(collectionId, held.sets));
    held.ready.catch(() => collections.delete(collectionId));
  }
  await held.ready;
  return held.sets;
}

/** A query as one encoder sees it, with the vectors that it can be compared to. */
export type DenseQuery = { encoder: Encoder; vector: Float32Array; set: VectorSet };

/** One for each collection and encoder that can read the query. A search never waits for a download. */
export async function denseQueries(collectionIds: string[], query: string): Promise<DenseQuery[]> {
  const found: DenseQuery[] = [];
  for (const collectionId of collectionIds) {
    const sets = await vectorsOf(collectionId);
    for (const encoder of ENCODERS) {
      const set = sets.get(encoder.repository);
      if (!set || !canRead(encoder, query) || !isDownloaded(encoder)) continue;
      const vector = (await encode(encoder, [query]))?.[0];
      if (vector) found.push({ encoder, vector, set });
    }
  }
  return found;
}

/** How near in meaning a passage is to a query, on a scale that all encoders share: 0 is unrelated and 1 answers it. */
export type Closeness = { value: number; encoder: Encoder };

export function closenessOf(encoder: Encoder, cosine: number): Closeness {
  return { encoder, value: (cosine - encoder.unrelated) / (encoder.related - encoder.unrelated) };
}

/** Null for a passage that has no vector yet. */
export function closenessOfRow(queries: DenseQuery[], row: number): Closeness | null {
  for (const { encoder, vector, set } of queries) {
    const cosine = set.cosine(row, vector);
    if (cosine !== null) return closenessOf(encoder, cosine);
  }
  return null;
}
