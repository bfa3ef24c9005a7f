import { z } from "zod";
import * as collections from "#db/library/collections";
import { eraseDocuments, restoreDocument } from "#db/library/document-removal";
import { holdingsOf } from "#db/library/document-versions";
import { collectionSummaries, listDocuments } from "#db/library/library-overview";
import { loadPagePicture } from "#db/library/page-pictures";
import { listSources } from "#db/library/sources";
import { ADD_STATUSES, type AddResult, type FolderComparison } from "#lib/domain/library/library";
import { Problem } from "#lib/domain/problem";
import { goneFrom } from "#lib/library/add-entries";
import { refusal } from "#lib/library/add-file";
import { addUpload, uploadedFolder } from "#lib/library/add-upload";
import { addUrl } from "#lib/library/add-url";
import { addVersion } from "#lib/library/add-version";
import * as removal from "#lib/library/remove";
import * as sample from "#lib/library/sample";
import { disconnectSource } from "#lib/library/sources/connect";
import { flag, id, operation } from "./operation";

const MOST_MATCHES = 10;
const ofCollection = { collectionId: id };
const ofDocument = { ...ofCollection, origin: z.string() };
const existing = async (collectionId: string) => (await collections.requireCollection(collectionId)).id;

export const listCollections = operation("read", {}, collectionSummaries);

export const createCollection = operation("write", { name: z.string() }, async ({ name }) => {
  const taken = await collections.findCollection(name);
  if (taken) throw new Problem("conflict", `There is a collection named “${taken.name}” already.`);
  return (await collections.ensureCollection(name)).id;
});

export const updateCollection = operation(
  "write",
  { ...ofCollection, name: z.string(), baseUrl: z.string().default("") },
  async ({ collectionId, ...fields }) => collections.updateCollection(await existing(collectionId), fields),
);

export const deleteCollection = operation("admin", ofCollection, async ({ collectionId }) => {
  for (const source of await listSources(collectionId)) await disconnectSource(source);
  await removal.deleteCollection(collectionId);
});

export const addSample = operation("write", {}, () => sample.addSample());

const url = z.string().trim().pipe(z.url("Give a whole address, such as https://example.com/help.").max(2000));
export const addPage = operation("write", { ...ofCollection, url }, async (input) => {
  const results = await addUrl(input.url, { collectionId: await existing(input.collectionId) });
  const refused = results.find(({ status }) => status === "refused");
  if (refused) throw new Problem("unreadable", refused.message ?? "");
  return results;
});

export const fetchAgain = operation("write", ofDocument, async ({ collectionId, origin }) => {
  const [result] = await addUrl(origin, { collectionId: await existing(collectionId), replace: true });
  if (!result?.documentId) throw new Problem("unreadable", result?.message ?? "The page could not be read.");
  return result;
});

const path = z.string().min(1).max(1000).normalize("NFC");
const uploadShape = {
  ...ofCollection,
  origin: path.refine((origin) => !/(?:^|\/)\.{0,2}(?:\/|$)/.test(origin), "must be a path such as billing/refunds.md"),
  folder: path.optional(),
  /** The document that this file is a new version of. */
  document: id.optional(),
  replace: flag.default(false),
  preview: flag.default(false),
  restore: flag.default(false),
  bytes: z.instanceof(Uint8Array),
  signal: z.instanceof(AbortSignal).optional(),
  onProgress: z.custom<(note: string) => void>((value) => typeof value === "function").optional(),
};

/** Gives the results as each file of a zip is done. */
export const upload = operation("write", uploadShape, async ({ origin, folder, document, bytes, ...destination }) => {
  const collectionId = await existing(destination.collectionId);
  const { signal, onProgress } = destination;
  async function* version(of: string): AsyncGenerator<AddResult[]> {
    yield await addVersion(collectionId, of, { name: origin, bytes }, { signal, onProgress }).catch((error) => [
      refusal(origin, error),
    ]);
  }
  return document ? version(document) : addUpload({ origin, folder, bytes }, destination);
});

export const compareFolder = operation(
  "write",
  { ...ofCollection, name: z.string(), found: z.array(z.object({ origin: z.string(), status: z.enum(ADD_STATUSES) })) },
  async ({ collectionId, name, found }): Promise<FolderComparison> => {
    const [folder, holdings] = [uploadedFolder(name), await holdingsOf(collectionId)];
    const origins = new Set(found.map(({ origin }) => origin));
    const gone = goneFrom(folder, holdings, found, true);
    return {
      known: holdings.some((held) => held.folder === folder || origins.has(held.file ?? held.origin)),
      held: holdings
        .filter((held) => held.folder === folder || origins.has(held.origin))
        .map(({ id, origin }) => ({ id, origin })),
      gone: gone.map((held) => ({ id: held.id, origin: held.origin, elsewhere: held.folder !== folder })),
    };
  },
);

export const findDocuments = operation(
  "write",
  { collectionIds: z.array(id), name: z.string().trim() },
  async (input) => {
    const lists = input.collectionIds.map((collectionId) =>
      listDocuments({ collectionId, removed: false, name: input.name }, 0, MOST_MATCHES),
    );
    return (await Promise.all(lists)).flat().map(({ origin, title }) => ({ origin, title }));
  },
);

/** `byHand` is off for what a folder no longer holds, which comes back when the folder has it again. */
export const removeDocuments = operation("write", { ...ofCollection, ids: z.array(id), byHand: flag }, (input) =>
  removal.removeSeen(input.collectionId, input.ids, input.byHand),
);

export const restore = operation("write", ofDocument, async ({ collectionId, origin }) =>
  restoreDocument(await existing(collectionId), origin),
);

export const erase = operation("admin", ofDocument, async ({ collectionId, origin }) => {
  if (await eraseDocuments(collectionId, [origin])) return;
  throw new Problem("conflict", "It is in use again, or part of an article's trail, so it has been kept.");
});

const ofPage = { documentId: id, page: z.coerce.number().int() };
export const pagePicture = operation("read", ofPage, async ({ documentId, page }) => {
  const picture = await loadPagePicture(documentId, page);
  if (picture) return picture;
  throw new Problem("not-found", "There is no picture of this page.");
});
