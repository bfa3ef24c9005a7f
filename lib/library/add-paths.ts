import { readdir, readFile, realpath, stat } from "node:fs/promises";
import { basename, dirname, join, relative, sep } from "node:path";
import { ensureCollection } from "#db/collections";
import { holdingsOf, retireDocuments } from "#db/document-versions";
import type { AddResult } from "#lib/domain/library";
import { addFile } from "./add-file";
import { formatOfName } from "./formats";

export type AddOptions = {
  /** A name. The collection is made if it does not exist. */
  collection: string;
  replace?: boolean;
  prune?: boolean;
  signal?: AbortSignal;
  /** Called as each file is done. */
  onResults?: (results: AddResult[]) => void;
};

/** Adds files and folders. A file that is refused has a result that says why, and the others are still added. */
export async function addPaths(paths: string[], options: AddOptions): Promise<AddResult[]> {
  const { id: collectionId } = await ensureCollection(options.collection);
  const all: AddResult[][] = [];
  const report = (results: AddResult[]) => all.push(results) && options.onResults?.(results);
  for (const path of paths) {
    const real = await realpath(path);
    const isFolder = (await stat(real)).isDirectory();
    const folder = isFolder ? real : dirname(real);
    const origins = isFolder
      ? (await readdir(real, { recursive: true, withFileTypes: true }))
          .filter((entry) => entry.isFile() && formatOfName(entry.name))
          .map((entry) => relative(real, join(entry.parentPath, entry.name)).replaceAll(sep, "/"))
          .sort()
      : [basename(real)];
    const before = await holdingsOf(collectionId);
    for (const origin of origins) {
      report(await addFile({ ...options, collectionId, origin, folder, bytes: await readFile(join(folder, origin)) }));
    }
    if (!options.prune || !isFolder) continue;
    const held = new Set(origins);
    const folders = new Set([
      folder,
      ...(options.replace ? before.filter(({ origin }) => held.has(origin)).map((known) => known.folder) : []),
    ]);
    const gone = before.filter((known) => folders.has(known.folder) && !held.has(known.file ?? ""));
    await retireDocuments(gone.map(({ id }) => id));
    report(gone.map(({ id, origin }) => ({ origin, status: "gone", documentId: id })));
  }
  return all.flat();
}
