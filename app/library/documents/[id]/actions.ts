"use server";

import { redirect } from "next/navigation";
import { withAccess } from "#app/access";
import { requireCollection } from "#db/library/collections";
import { eraseDocuments, restoreDocument } from "#db/library/document-removal";
import { type Outcome, Problem } from "#lib/domain/problem";
import { addUrl } from "#lib/library/add-url";

export async function restoreAction(collectionId: string, origin: string): Promise<Outcome> {
  return withAccess("write", async () => restoreDocument((await requireCollection(collectionId)).id, origin));
}

export async function eraseAction(collectionId: string, origin: string): Promise<Outcome> {
  return withAccess("admin", async () => {
    if (await eraseDocuments(collectionId, [origin])) redirect(`/library/${collectionId}`);
    throw new Problem("conflict", "It is in use again, or part of an article's trail, so it has been kept.");
  });
}

export async function fetchAgainAction(collectionId: string, origin: string): Promise<Outcome> {
  return withAccess("write", async () => {
    const [result] = await addUrl(origin, { collectionId: (await requireCollection(collectionId)).id, replace: true });
    if (!result?.documentId) throw new Problem("unreadable", result?.message ?? "The page could not be read.");
    redirect(`/library/documents/${result.documentId}?result=${result.status}`);
  });
}
