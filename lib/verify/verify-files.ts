import { realpath, stat } from "node:fs/promises";
import { join } from "node:path";
import { holdingsOf } from "#db/library/document-versions";
import { originsWithContent } from "#db/library/same-content";
import { type CheckOptions, claimChecker } from "#lib/checking/check-claims";
import { formatOfName } from "#lib/domain/library/formats";
import type { Collection } from "#lib/domain/library/library";
import { isProblem, Problem } from "#lib/domain/problem";
import type { SourceFile } from "#lib/library/block";
import { collectionNames } from "#lib/library/collection-names";
import { diskProblem, folderEntries, loadFile } from "#lib/library/entries";
import { readPage } from "./page";
import { type VerifiedSentence, verifyPage } from "./verify-page";

/** `path` is where it really lies, if it is on this machine. */
export type PageFile = { name: string; path?: string; load(): Promise<SourceFile["bytes"]> };

export type Verified = { file: string } & ({ sentence: VerifiedSentence } | { unreadable: string });

/** The files named, and the documents in the folders named. */
export async function pageFilesAt(paths: string[]): Promise<PageFile[]> {
  const files: PageFile[] = [];
  for (const path of paths) {
    const real = await realpath(path).catch(() =>
      Promise.reject(new Problem("not-found", `There is no file or folder ${path}.`)),
    );
    if (!(await stat(real).catch(diskProblem)).isDirectory())
      files.push({ name: path, path: real, load: () => loadFile(real) });
    else
      for (const { origin, load } of await folderEntries(real))
        if (formatOfName(origin)) files.push({ name: join(path, origin), path: join(real, origin), load });
  }
  return files;
}

/** Verifies pages one after another. It cannot pass on nothing, and no page is its own evidence. */
export async function* verifyFiles(
  files: PageFile[],
  collection: Collection,
  options: CheckOptions = {},
): AsyncGenerator<Verified> {
  const holdings = await holdingsOf(collection.id);
  if (!holdings.length)
    throw new Problem(
      "not-found",
      `The collection “${collection.name}” is empty, so nothing can be verified. Add the sources first.`,
    );
  if (!files.length)
    throw new Problem("not-found", "There is no page to verify. Name a document, or a folder that holds some.");
  const names = await collectionNames([collection.id]);
  const check = claimChecker(options);
  for (const [index, { name, path, load }] of files.entries()) {
    options.onNote?.(`Verifying page ${index + 1} of ${files.length}`);
    try {
      const page = await readPage({ name, bytes: await load() }, options.signal);
      const itself = holdings.filter(({ folder, origin }) => folder && join(folder, origin) === path);
      const leaveOut = [
        ...itself.map(({ origin }) => origin),
        ...(await originsWithContent(collection.id, page.contentHash)),
      ];
      for await (const sentence of verifyPage(page, { collectionIds: [collection.id], leaveOut, names }, check))
        yield { file: name, sentence };
    } catch (error) {
      if (!isProblem(error, "unreadable") && !isProblem(error, "too-large")) throw error;
      yield { file: name, unreadable: error.message };
    }
  }
}
