import { createHash } from "node:crypto";
import { holdingsOf } from "#db/library/document-versions";
import { forgetSyncedFiles, type SyncedFile, saveSyncedFile, syncedFiles, updateSource } from "#db/library/sources";
import { isPictureName } from "#lib/domain/library/formats";
import { ADD_STATUSES, type AddResult, countResults, NO_TEXT } from "#lib/domain/library/library";
import { SOURCE_LIMITS, type Source, type SyncReport } from "#lib/domain/library/source";
import { Problem } from "#lib/domain/problem";
import { ocrLanguages } from "#lib/models/ocr/languages";
import { addEntries, addOneOfMany, goneFrom, isWanted } from "../add-entries";
import { refusal } from "../add-file";
import { settleFolder } from "../git/identity";
import { READER_VERSION } from "../readers/reader-version";
import { removeDocuments } from "../remove";
import { namesOfSource } from "./connect";
import { listFolder } from "./folder";
import { listRepository } from "./git";
import type { Fetched, ListedFile, Listing, ListOptions } from "./listing";
import { listSite } from "./site";
import { notesOn } from "./sync-notes";

const LISTERS = { git: listRepository, folder: listFolder, sitemap: listSite };

/** `replace` takes over documents of the same origin that came from elsewhere. */
type SyncOptions = ListOptions & { replace: boolean };

type Context = SyncOptions & {
  source: Source;
  listing: Listing;
  reader: string;
  /** The origins of the source's current documents, by id. */
  held: Map<string, string>;
};

/** Whether the same bytes would be read as they were, and what they gave is still in the collection. */
async function stillHolds(last: SyncedFile, { listing, reader, held }: Context): Promise<boolean> {
  if (last.reader !== reader || !last.documentIds.every((id) => held.has(id))) return false;
  for (const [path, stamp] of last.includes) if ((await listing.includes?.stampOf(path)) !== stamp) return false;
  return true;
}

async function read(path: string, { bytes, url, contentType }: Fetched, context: Context) {
  const { source, listing, replace, signal, onProgress } = context;
  const { collectionId, folder, pictures } = source;
  const includes = new Map<string, string | null>();
  const destination = {
    ...{ collectionId, folder, pictures, replace, signal, onProgress, adopt: true },
    commit: listing.commit && { id: listing.commit.id, url: listing.commit.urlOf(path) },
  };
  async function include(other: string): Promise<Uint8Array | undefined> {
    includes.set(other, (await listing.includes?.stampOf(other)) ?? null);
    return listing.includes?.load(other);
  }
  // A page's path has no extension, and its content type says how to read it.
  const results = url
    ? await addOneOfMany({ ...destination, origin: path, bytes, url, contentType })
    : (
        await Array.fromAsync(addEntries([{ origin: path, load: async () => bytes }], { ...destination, include }))
      ).flat();
  // A site can serve empty shells for a while, as during a deploy.
  if (url && results[0]?.message?.startsWith(NO_TEXT) && context.held.values().some((origin) => origin === path))
    throw new Problem("unreadable", results[0].message);
  return { results, includes: [...includes] };
}

async function syncFile({ path, fetch }: ListedFile, last: SyncedFile | undefined, context: Context) {
  const usable = last && (await stillHolds(last, context)) ? last : undefined;
  const unchanged = (): AddResult[] =>
    usable?.documentIds.length
      ? usable.documentIds.map((id) => ({ origin: context.held.get(id) ?? path, status: "unchanged", documentId: id }))
      : [{ origin: path, status: "skipped" }];

  const fetched = await fetch(usable?.stamp);
  if (fetched === "unchanged") return unchanged();
  if (fetched === "gone")
    return [{ origin: path, status: "skipped", message: "It is listed, but not found." } as const];
  const { stamp, bytes } = fetched;
  const digest = createHash("sha256").update(bytes).digest("base64url");
  if (usable?.digest === digest) {
    if (stamp !== usable.stamp) await saveSyncedFile({ ...usable, stamp });
    return unchanged();
  }
  const { results, includes } = await read(path, fetched, context);
  context.signal.throwIfAborted();
  // What was refused is tried again by every sync, which keeps it in the summary until it is mended.
  if (results.every(({ status }) => status !== "refused" && status !== "conflict")) {
    const documentIds = results.flatMap(({ documentId }) => documentId ?? []);
    const { source, reader } = context;
    await saveSyncedFile({ sourceId: source.id, path, stamp, digest, reader, includes, documentIds });
  }
  return results;
}

function nothingFound(results: AddResult[], { files, notes = [] }: Listing, pictures: boolean): Problem {
  const example = results.find(({ message }) => message);
  const causes = [
    ...notes,
    example && `${example.origin}: ${example.message}`,
    !pictures && files.some(({ path }) => isPictureName(path)) && "Its pictures are read only if you ask for them.",
  ];
  return new Problem("unreadable", ["No document was found.", ...causes.filter(Boolean)].join(" "));
}

function reportOf(results: AddResult[], notes: string[], commit: string | null): SyncReport {
  const told = results
    .filter(({ status, message }) => message || (status !== "unchanged" && status !== "skipped"))
    .sort((one, other) => ADD_STATUSES.indexOf(one.status) - ADD_STATUSES.indexOf(other.status));
  const { listedResults } = SOURCE_LIMITS;
  const cut = told.length > listedResults ? [`Only ${listedResults} of ${told.length} results are listed.`] : [];
  return { commit, counts: countResults(results), results: told.slice(0, listedResults), notes: [...notes, ...cut] };
}

/** Brings a source's documents up to date. Retiring comes last, so a sync that fails or is stopped retires nothing. */
export async function syncSource(connected: Source, options: SyncOptions): Promise<SyncReport> {
  const { id, collectionId, kind, pictures } = connected;
  const listing = await LISTERS[kind](connected, options);
  const folder = await settleFolder(collectionId, [...(await namesOfSource(connected)), connected.folder]);
  if (folder !== connected.folder) await updateSource(id, { folder });

  const files = listing.files.filter(({ path }) => kind === "sitemap" || isWanted(path, pictures));
  if (files.length > SOURCE_LIMITS.files) {
    const limit = SOURCE_LIMITS.files.toLocaleString("en");
    throw new Problem("too-large", `It has over ${limit} documents. Narrow it with a subfolder or patterns.`);
  }
  const before = await holdingsOf(collectionId);
  const context: Context = {
    ...{ ...options, listing, source: { ...connected, folder } },
    reader: [READER_VERSION, pictures, ...ocrLanguages()].join(" "),
    held: new Map(before.filter((known) => known.folder === folder).map((known) => [known.id, known.origin])),
  };
  const known = new Map((await syncedFiles(id)).map((file) => [file.path, file]));

  const all: AddResult[][] = [];
  for (const [index, file] of files.entries()) {
    options.signal.throwIfAborted();
    options.onProgress(`${index + 1} of ${files.length}: ${file.path}`);
    all.push(await syncFile(file, known.get(file.path), context).catch((error) => [refusal(file.path, error)]));
    known.delete(file.path);
    // Unchanged files wait for nothing, and would keep the worker's other runs and this one's lease waiting.
    if (index % 200 === 199) await new Promise(setImmediate);
  }
  const results = all.flat();
  if (results.every(({ status, keptOut }) => (status === "skipped" && !keptOut) || status === "refused"))
    throw nothingFound(results, listing, pictures);

  const passedOver = (listing.passedOver ?? []).map((origin): AddResult => ({ origin, status: "unchanged" }));
  const gone = goneFrom(folder, before, [...results, ...passedOver]);
  options.signal.throwIfAborted();
  await removeDocuments(gone.map((document) => document.id));
  await forgetSyncedFiles(id, [...known.keys()]);
  const retired = gone.map(({ id, origin }): AddResult => ({ origin, status: "gone", documentId: id }));
  const notes = [
    ...(listing.notes ?? []),
    ...(kind === "sitemap" ? [] : notesOn(context.source, listing, results, before)),
  ];
  return reportOf([...results, ...retired], notes, listing.commit?.id ?? null);
}
