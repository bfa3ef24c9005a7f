import { holdingOf, storeDocuments } from "#db/library/document-versions";
import type { AddResult } from "#lib/domain/library/library";
import { Problem } from "#lib/domain/problem";
import type { SourceFile } from "./block";
import { type ReadOptions, readDocuments } from "./read-file";

/** Makes a file of any name and format the next version of a document, which keeps its origin and its folder. */
export async function addVersion(
  collectionId: string,
  documentId: string,
  upload: SourceFile,
  options: ReadOptions = {},
): Promise<AddResult[]> {
  const known = await holdingOf(collectionId, documentId);
  if (!known) throw new Problem("not-found", "This document no longer exists.");
  const read = await readDocuments({ ...upload, origin: known.origin }, options);
  const own = read.find(({ origin, passages }) => origin === known.origin && passages.length > 0);
  if (!own) throw new Problem("invalid", `This corpus has no row whose url is ${known.origin}.`);
  const { warning, ...content } = own;
  const { folder, file } = known;
  const stored = await storeDocuments([{ ...content, url: content.url ?? known.url }], {
    collectionId,
    source: "library",
    folder,
    file,
    replace: true,
    after: documentId,
  });
  return stored.map((result) => ({ ...result, message: warning }));
}
