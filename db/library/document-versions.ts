import { and, desc, eq, isNull } from "drizzle-orm";
import { db, transaction } from "#db/client";
import { documents, pagePictures } from "#db/schema/library";
import { indexDocument, unindexDocument } from "#db/search/search-index";
import { newId } from "#lib/domain/ids";
import type { Commit, PagePicture, PassageContent, SourceKind } from "#lib/domain/library/document";
import type { AddResult, Heading } from "#lib/domain/library/library";
import { sameOrigin } from "./documents";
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
  const { id, version, current, contentHash, source, folder, file, removedByHand, readerVersion } = documents;
  const latest = db()
    .select({ id, version, current, contentHash, source, folder, file, removedByHand, readerVersion })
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
    if (!arrival.preview && (!moved || arrival.replace)) keepReading(known.id, content, isReadAnew);
    if (moved && arrival.replace && !arrival.preview) {
      db().update(documents).set({ folder: arrival.folder, file: arrival.file }).where(eq(id, known.id)).run();
    }
    // It was added from a checkout before its repository was connected.
    if (arrival.commit && (!moved || arrival.replace)) {
      db()
        .update(documents)
        .set({ commit: arrival.commit })
        .where(and(eq(id, known.id), isNull(documents.commit)))
        .run();
    }
    return { origin, status: "unchanged", documentId: known.id };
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
