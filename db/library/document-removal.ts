import { and, desc, eq, inArray, max } from "drizzle-orm";
import { eraseFromAnswers, eraseModelCalls, eraseQuestions } from "#db/answers/erasure";
import { db, transaction } from "#db/client";
import { collections, documents, passages } from "#db/schema/library";
import { retrievals } from "#db/schema/research";
import { dropIndex, dropUnusedEmbeddings, indexDocument } from "#db/search/search-index";
import { eraseVerdicts } from "#db/verification/verdicts";
import { Problem } from "#lib/domain/problem";
import { sameOrigin } from "./documents";

const versionIds = (collectionId: string, origin: string) =>
  db().select({ id: documents.id }).from(documents).where(sameOrigin(collectionId, origin));

function isInTrail(collectionId: string, origin: string): boolean {
  const found = db()
    .select({ id: passages.id })
    .from(passages)
    .innerJoin(retrievals, eq(retrievals.passageId, passages.id))
    .where(inArray(passages.documentId, versionIds(collectionId, origin)));
  return found.limit(1).get() !== undefined;
}

/** Whether any run has retrieved a passage of any version. Such a document can be removed, but never erased. */
export async function wasRetrieved(collectionId: string, origin: string): Promise<boolean> {
  return isInTrail(collectionId, origin);
}

/** Makes a removed document's last version current again. */
export async function restoreDocument(collectionId: string, origin: string): Promise<void> {
  transaction(() => {
    const { id, current, version } = documents;
    const latest = db()
      .select({ id, current, version })
      .from(documents)
      .where(sameOrigin(collectionId, origin))
      .orderBy(desc(version))
      .get();
    if (!latest) throw new Problem("not-found", "This document no longer exists.");
    if (latest.current)
      throw new Problem(
        "conflict",
        `Someone has already brought it back, as version ${latest.version}. Reload the page.`,
      );
    db().update(documents).set({ current: true }).where(eq(documents.id, latest.id)).run();
    indexDocument(latest.id);
  });
}

/** Deletes every version of these origins, unless one is current or part of a run's trail. Returns how many went. */
export async function eraseDocuments(collectionId: string, origins: string[]): Promise<number> {
  return transaction(() => {
    const free = origins.filter((origin) => {
      const state = db()
        .select({ current: max(documents.current) })
        .from(documents)
        .where(sameOrigin(collectionId, origin))
        .get();
      return !state?.current && !isInTrail(collectionId, origin);
    });
    if (free.length) eraseModelCalls(collectionId);
    for (const origin of free) {
      eraseFromAnswers(
        versionIds(collectionId, origin)
          .all()
          .map(({ id }) => id),
      );
      db()
        .delete(passages)
        .where(inArray(passages.documentId, versionIds(collectionId, origin)))
        .run();
      db().delete(documents).where(sameOrigin(collectionId, origin)).run();
    }
    if (free.length) dropUnusedEmbeddings();
    if (free.length) eraseVerdicts();
    return free.length;
  });
}

/** Hides a collection, frees its name and drops its index. Its row stays, for the addresses of what articles cite. */
export async function closeCollection(id: string): Promise<{ origins: string[] }> {
  return transaction(() => {
    db()
      .update(collections)
      .set({ name: `deleted ${id}`, deletedAt: Date.now() })
      .where(eq(collections.id, id))
      .run();
    db()
      .update(documents)
      .set({ current: false })
      .where(and(eq(documents.collectionId, id), eq(documents.current, true)))
      .run();
    dropIndex(id);
    eraseQuestions(id);
    eraseVerdicts();
    const held = db()
      .selectDistinct({ origin: documents.origin })
      .from(documents)
      .where(eq(documents.collectionId, id))
      .all();
    return { origins: held.map(({ origin }) => origin) };
  });
}
