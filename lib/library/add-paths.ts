import { realpath, stat } from "node:fs/promises";
import { basename, dirname } from "node:path";
import { ensureCollection } from "#db/library/collections";
import { holdingsOf } from "#db/library/document-versions";
import { isZip } from "#lib/domain/library/formats";
import type { AddResult } from "#lib/domain/library/library";
import { addEntries, type Destination, goneFrom, zipAsFolder } from "./add-entries";
import { addFile, type NewFile, refusal } from "./add-file";
import { addUrl } from "./add-url";
import type { Include } from "./block";
import { diskProblem, folderEntries, includeFromFolder, loadFile } from "./entries";
import { namesOfFolder, settleFolder } from "./git/identity";
import { removeDocuments } from "./remove";

export type AddOptions = {
  /** A name. The collection is made if it does not exist. */
  collection: string;
  replace?: boolean;
  prune?: boolean;
  pictures?: boolean;
  signal?: AbortSignal;
  onProgress?: (note: string) => void;
  /** Called as each file is done. */
  onResults?: (results: AddResult[]) => void;
};

/** Nobody named the files that it pulls in from beside it, so its result does. */
async function addLone(file: NewFile, load: Include): Promise<AddResult[]> {
  const included = new Set<string>();
  async function include(path: string): Promise<Uint8Array | undefined> {
    const bytes = await load(path);
    if (bytes) included.add(path);
    return bytes;
  }
  const results = await addFile({ ...file, include });
  if (included.size === 0) return results;
  const note = `It includes these files from its folder: ${[...included].join(", ")}.`;
  return results.map((result) => ({ ...result, message: [result.message, note].filter(Boolean).join(" ") }));
}

async function* addPath(
  path: string,
  destination: Destination,
  prune: boolean,
  folders: Map<string, string>,
): AsyncGenerator<AddResult[]> {
  const real = await realpath(path).catch(diskProblem);
  const isFolder = (await stat(real)).isDirectory();
  const isLone = !isFolder && !isZip(path);
  const root = isLone ? dirname(real) : real;
  const folder = folders.get(root) ?? (await settleFolder(destination.collectionId, await namesOfFolder(root)));
  folders.set(root, folder);
  const include = includeFromFolder(root);
  const origin = basename(path).normalize("NFC");
  const holdings = prune ? await holdingsOf(destination.collectionId) : [];
  const adding = isLone
    ? [await addLone({ ...destination, folder, origin, bytes: await loadFile(real) }, include)]
    : addEntries(
        isFolder
          ? await folderEntries(real)
          : await zipAsFolder(await loadFile(real), origin, destination.collectionId),
        { ...destination, folder, include },
        !isFolder,
      );
  const all: AddResult[][] = [];
  for await (const results of adding) {
    all.push(results);
    yield results;
  }
  if (!prune) return;
  // A lone file says nothing about its neighbours, but a corpus CSV can lose rows.
  const before = isLone ? holdings.filter(({ file }) => file === origin) : holdings;
  const gone = goneFrom(folder, before, all.flat(), destination.replace);
  await removeDocuments(gone.map(({ id }) => id));
  yield gone.map(({ id, origin }) => ({ origin, status: "gone", documentId: id }));
}

/** Adds files, folders, zips and URLs. What is refused has a result that says why, and the rest is still added. */
export async function addPaths(paths: string[], options: AddOptions): Promise<AddResult[]> {
  const { collection, prune = false, onResults, replace, pictures, signal, onProgress } = options;
  const destination = { collectionId: (await ensureCollection(collection)).id, replace, pictures, signal, onProgress };
  const all: AddResult[][] = [];
  const report = (results: AddResult[]) => {
    all.push(results);
    onResults?.(results);
  };
  // By path, so that git is asked once for the many files of one folder.
  const folders = new Map<string, string>();
  for (const path of paths) {
    try {
      if (/^https?:\/\//i.test(path)) report(await addUrl(path, destination));
      else for await (const results of addPath(path, destination, prune, folders)) report(results);
    } catch (error) {
      report([refusal(path, error)]);
    }
  }
  return all.flat();
}
