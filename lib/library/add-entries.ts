import { type Holding, holdingsOf } from "#db/library/document-versions";
import { isDocumentName, isZip } from "#lib/domain/library/formats";
import { type AddResult, NO_TEXT } from "#lib/domain/library/library";
import { addFile, type NewFile, refusal } from "./add-file";
import type { Entry } from "./entries";

export type Destination = Pick<NewFile, "collectionId" | "folder" | "replace" | "preview" | "signal"> & {
  /** Also add the documents that a person has removed. */
  restore?: boolean;
};

/** Loaded on first use, so that `add` starts quickly. */
async function openZip(bytes: Uint8Array): Promise<Entry[]> {
  return (await import("./zip-entries")).zipEntries(bytes);
}

/**
 * A zip that was made of a folder holds that folder's name in every path. Without it, the zip and the folder give the
 * same origins. The name stays where the collection already knows the documents by it.
 */
export async function zipAsFolder(bytes: Uint8Array, name: string, collectionId: string): Promise<Entry[]> {
  const entries = await openZip(bytes);
  const top = /^[^/]+\//.exec(entries[0]?.origin ?? "")?.[0];
  if (!top || !entries.every(({ origin }) => origin.startsWith(top))) return entries;
  const inner = entries.map((entry) => ({ ...entry, origin: entry.origin.slice(top.length) }));
  const held = new Set((await holdingsOf(collectionId)).map(({ origin, file }) => file ?? origin));
  const known = (all: Entry[]) => all.filter(({ origin }) => held.has(origin)).length;
  const [wrapped, bare] = [known(entries), known(inner)];
  const isItsFolder = name.startsWith(top.slice(0, -1)) && wrapped === 0;
  return isItsFolder || (bare > wrapped && 2 * bare >= inner.length) ? inner : entries;
}

/** Adds the files of a folder or zip, and yields each file's results as it is done. */
export async function* addEntries(
  entries: Entry[],
  destination: Destination,
  inZip = false,
): AsyncGenerator<AddResult[]> {
  for (const { origin, load } of entries) {
    destination.signal?.throwIfAborted();
    try {
      if (!isDocumentName(origin) && !origin.endsWith("/")) yield [{ origin, status: "skipped" }];
      else if (!isZip(origin)) {
        const results = await addFile({ ...destination, keepOut: !destination.restore, origin, bytes: await load() });
        yield results.map((result) => (result.message === NO_TEXT ? { ...result, status: "skipped" } : result));
      } else if (inZip)
        yield [{ origin, status: "refused", message: "A zip inside a zip is not opened. Add it by itself." }];
      else {
        const inner = (await openZip(await load())).map((entry) => ({ ...entry, origin: `${origin}/${entry.origin}` }));
        yield* addEntries(inner, destination, true);
      }
    } catch (error) {
      yield [refusal(origin, error)];
    }
  }
}

/**
 * The documents that a folder used to hold and holds no longer; `before` is the collection before it was added.
 * With `replace` it also stands in for the folders whose origins it takes: it is their new copy.
 * A file that could not be read this time is not gone.
 */
export function goneFrom(folder: string, before: Holding[], results: AddResult[], replace = false): Holding[] {
  const held = new Set(results.filter(({ status }) => status !== "skipped").map(({ origin }) => origin));
  const refused = results.filter(({ status }) => status === "refused").map(({ origin }) => origin.replace(/\/?$/, "/"));
  const taken = replace ? before.filter(({ origin }) => held.has(origin)).map((known) => known.folder) : [];
  const folders = new Set([folder, ...taken.filter((name) => name !== null)]);
  return before.filter(
    (known) =>
      known.folder !== null &&
      folders.has(known.folder) &&
      !held.has(known.origin) &&
      !refused.some((path) => `${known.file}/`.startsWith(path)),
  );
}
