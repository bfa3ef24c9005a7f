import { and, desc, eq } from "drizzle-orm";
import { db, transaction } from "#db/client";
import { documents, pagePictures } from "#db/schema/library";
import { indexDocument, unindexDocument } from "#db/search/search-index";
import { newId } from "#lib/domain/ids";
import type { Commit, PagePicture, PassageContent, SourceKind } from "#lib/domain/library/document";
import type { AddResult, Heading } from "#lib/domain/library/library";
import { Problem } from "#lib/domain/problem";
import { sameOrigin } from "./documents";
import { isConnected } from "./folders";
import { keepReading, readsTheSame } from "./same-reading";
import { dropStaged, insertPassages, PASSAGES_AT_ONCE, type Staged, stagePassages } from "./staged-passages";

export type DocumentContent = {
  origin: string;
  title: string;
  language: string | null;
  url: string | null;
  contentHash: string;
  outline: Heading[];
  passages: PassageContent[];
  pictures?: PagePicture[];
  warnings?: string[];
  readerVersion?: number;
};

/** Where documents go, and where they came from. */
export type Arrival = {
  collectionId: string | null;
  source: SourceKind;
  folder: string | null;
  file: string | null;
  commit?: Commit;
  /** Whether they may take an origin that a document from elsewhere holds. */
  replace: boolean;
  /** They came with their folder, and nobody chose them: one that a person has removed stays out. */
  keepOut?: boolean;
  /** They come from a connected source, which takes over a document with the same text that was added by hand. */
  adopt?: boolean;
  /** The version that a person was looking at. If there is a later one, nothing is stored. */
  after?: string;
  /** Say what would happen, and store nothing. */
  preview?: boolean;
};

function retire(id: string, removedByHand = false): void {
  unindexDocument(id);
  db().update(documents).set({ current: false, removedByHand }).where(eq(documents.id, id)).run();
}

function insert(
  { passages: parts, pictures = [], ...content }: DocumentContent,
  arrival: Arrival,
  version: number,
  staged?: Staged,
): string {
  const { collectionId, source, folder, file, commit } = arrival;
  const id = staged?.id ?? newId();
  const row = {
    ...content,
    id,
    collectionId,
    source,
    folder,
    file,
    commit,
    version,
    current: true,
    addedAt: Date.now(),
  };
  if (staged) db().update(documents).set(row).where(eq(documents.id, id)).run();
  else {
    db().insert(documents).values(row).run();
    insertPassages(id, parts);
  }
  for (const { page, picture } of pictures)
    db()
      .insert(pagePictures)
      .values({ documentId: id, page, picture: Buffer.from(picture) })
      .run();
  indexDocument(id, staged?.terms);
  return id;
}

function store(content: DocumentContent, arrival: Arrival, staged?: Staged): AddResult {
  const { origin } = content;
  const { id, version, current, contentHash, source, folder, file, commit, removedByHand, readerVersion } = documents;
  const latest = db()
    .select({ id, version, current, contentHash, source, folder, file, commit, removedByHand, readerVersion })
    .from(documents)
    .where(sameOrigin(arrival.collectionId, origin))
    .orderBy(desc(version))
    .limit(1)
    .get();
  if (latest?.removedByHand && !latest.current && arrival.keepOut) {
    const message = "It was removed by hand, so it stays out until it is restored.";
    return { origin, status: "skipped", documentId: latest.id, message, keptOut: true };
  }
  const known = latest?.current ? latest : null;
  const moved = known && (known.folder !== arrival.folder || known.file !== arrival.file);
  const isReadAnew = (content.readerVersion ?? known?.readerVersion) !== known?.readerVersion;
  const isSame = known && (isReadAnew ? readsTheSame(known.id, content) : known.contentHash === content.contentHash);

  if (isSame && known.source === arrival.source) {
    const isOurs = !moved || arrival.replace || (arrival.adopt && !isConnected(arrival.collectionId, known.folder));
    if (isOurs && !arrival.preview) {
      keepReading(known.id, content, isReadAnew);
      // It has no commit if it was added from a checkout before its repository was connected.
      const place = { folder: arrival.folder, file: arrival.file, commit: known.commit ?? arrival.commit };
      db().update(documents).set(place).where(eq(id, known.id)).run();
    }
    return { origin, status: "unchanged", documentId: known.id };
  }
  if (arrival.after && latest && latest.id !== arrival.after) {
    const advice = "Open it and see what changed. If yours should replace it, upload it there.";
    throw new Problem("conflict", `Version ${latest.version} of this document has been added meanwhile. ${advice}`);
  }
  if (known && !arrival.replace && (moved || arrival.folder === null)) {
    const message = "The collection already has a different document of this name, from another folder.";
    return { origin, status: "conflict", documentId: known.id, message };
  }
  const status = known ? "changed" : "added";
  if (arrival.preview) return { origin, status, documentId: known?.id };
  if (known) retire(known.id);
  return { origin, status, documentId: insert(content, arrival, (latest?.version ?? 0) + 1, staged) };
}

/** Stores each as a new version of its origin, unless it reads the same as the current one. All or none. */
export async function storeDocuments(contents: DocumentContent[], arrival: Arrival): Promise<AddResult[]> {
  const staged = new Map<DocumentContent, Staged>();
  try {
    for (const content of arrival.preview ? [] : contents) {
      if (content.passages.length <= PASSAGES_AT_ONCE) continue;
      const { status } = store(content, { ...arrival, preview: true });
      if (status === "added" || status === "changed") staged.set(content, await stagePassages(content));
    }
    return transaction(() => contents.map((content) => store(content, arrival, staged.get(content))));
  } finally {
    for (const { id } of staged.values()) await dropStaged(id);
  }
}

/** Takes documents out of search. Their passages stay, so that every article's trail stays whole. */
export async function retireDocuments(ids: string[], byHand = false): Promise<void> {
  transaction(() => {
    for (const id of ids) retire(id, byHand);
  });
}

export type Holding = { id: string; origin: string; folder: string | null; file: string | null };

/** A collection's current documents, with where each came from. */
export async function holdingsOf(collectionId: string): Promise<Holding[]> {
  const { id, origin, folder, file } = documents;
  return db()
    .select({ id, origin, folder, file })
    .from(documents)
    .where(and(eq(documents.collectionId, collectionId), eq(documents.current, true)))
    .all();
}

/** Where one version came from, and its own address. */
export async function holdingOf(
  collectionId: string,
  documentId: string,
): Promise<(Holding & { url: string | null }) | null> {
  const { id, origin, folder, file, url } = documents;
  const wanted = and(eq(documents.collectionId, collectionId), eq(id, documentId));
  return db().select({ id, origin, folder, file, url }).from(documents).where(wanted).get() ?? null;
}
