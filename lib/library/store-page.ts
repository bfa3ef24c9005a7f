import { storeDocuments } from "#db/library/document-versions";
import { loadDocument } from "#db/library/documents";
import { settlePrivate } from "#db/library/private-documents";
import type { Document, SourceKind } from "#lib/domain/library/document";
import { Problem } from "#lib/domain/problem";
import { isPrivateAddress } from "#lib/domain/sharing/private-address";
import { isSwitchedOn } from "#lib/http/request";
import { webSettings } from "#lib/http/web-settings";
import { readDocuments } from "./read-file";

export type Page = {
  source: Exclude<SourceKind, "library">;
  url: string;
  /** What its versions share, where each has an address of its own. */
  origin?: string;
  /** Used in place of the page's own. */
  title?: string;
  bytes: Uint8Array;
  contentType: string;
  signal?: AbortSignal;
};

// A run is waiting for it.
const SECONDS = 30;

/** Stores a fetched or imported page outside every collection. The same content gives the same document. */
export async function storePage({
  source,
  url,
  origin = url,
  title,
  bytes,
  contentType,
  signal,
}: Page): Promise<Document> {
  const [read, ...more] = await readDocuments(
    { name: url, url, bytes, contentType, skipScans: true },
    { signal, seconds: SECONDS },
  );
  if (!read || more.length) throw new Problem("unreadable", "It is a corpus of documents, and not a page.");
  const { warning: _warning, ...content } = read;
  const [stored] = await storeDocuments([{ ...content, origin, url, title: title?.trim() || content.title }], {
    collectionId: null,
    source,
    folder: null,
    file: null,
    replace: true,
  });
  const document = (await loadDocument(stored?.documentId ?? "")) as Document;
  if (source === "web") {
    const { privateHosts } = await webSettings();
    const isPrivate = [url, origin].some((address) => isPrivateAddress(address, privateHosts));
    // The guarded fetch reaches a private address only on a listed host, unless the proxy looks up the names.
    if (isPrivate || !isSwitchedOn("STORMDESK_PROXY_RESOLVES")) await settlePrivate(document.id, isPrivate);
  }
  return document;
}
