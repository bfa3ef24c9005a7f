import { type Holding, holdingsOf } from "#db/library/document-versions";
import { isDocumentName, isPictureName, isZip } from "#lib/domain/library/formats";
import { type AddResult, NO_TEXT, NOT_A_DOCUMENT } from "#lib/domain/library/library";
import { addFile, type NewFile, refusal } from "./add-file";
import type { Entry } from "./entries";

export type Destination = Pick<
  NewFile,
  "collectionId" | "folder" | "replace" | "preview" | "signal" | "commit" | "adopt" | "include" | "onProgress"
> & {
  /** Also read pictures, which in most folders only illustrate the pages. */
  pictures?: boolean;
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

/** Nobody chose this file by itself: it is no failure if it holds nothing, and a person's removal of it stands. */
export async function addOneOfMany(file: NewFile & Destination): Promise<AddResult[]> {
  const results = await addFile({ ...file, keepOut: !file.restore });
  return results.map((result) => {
    if (result.message === NOT_A_DOCUMENT) return { origin: result.origin, status: "skipped" };
    return result.message?.startsWith(NO_TEXT) ? { ...result, status: "skipped" } : result;
  });
}

/** Whether to try an entry of a folder. One that ends in a slash is a subfolder that could not be listed. */
export const isWanted = (origin: string, pictures = false): boolean =>
  isDocumentName(origin) || origin.endsWith("/") || (pictures && isPictureName(origin));

/** Adds the files of a folder or zip, and yields each file's results as it is done. */
export async function* addEntries(
  entries: Entry[],
  destination: Destination,
  inZip = false,
): AsyncGenerator<AddResult[]> {
  const zipped = new Map(inZip ? entries.map(({ origin, load }) => [origin, load]) : []);
  const include = inZip ? async (path: string) => zipped.get(path)?.() : destination.include;
  for (const { origin, load } of entries) {
    destination.signal?.throwIfAborted();
    try {
      if (!isWanted(origin, destination.pictures)) yield [{ origin, status: "skipped" }];
      else if (!isZip(origin)) {
        yield await addOneOfMany({ ...destination, include, origin, bytes: await load() });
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
 * A file that could not be read this time is not gone, nor is a picture that was passed over.
 */
export function goneFrom(folder: string, before: Holding[], results: AddResult[], replace = false): Holding[] {
  const held = new Set(
    results
      .filter(({ origin, status, message }) => status !== "skipped" || (isPictureName(origin) && !message))
      .map(({ origin }) => origin),
  );
  const refused = results.filter(({ status }) => status === "refused").map(({ origin }) => origin.replace(/\/?$/, "/"));
  const taken = replace
    ? before.filter(({ origin }) => held.has(origin) && !isPictureName(origin)).map((known) => known.folder)
    : [];
  const folders = new Set([folder, ...taken.filter((name) => name !== null)]);
  return before.filter(
    (known) =>
      known.folder !== null &&
      folders.has(known.folder) &&
      !held.has(known.origin) &&
      !refused.some((path) => `${known.file}/`.startsWith(path)),
  );
}
