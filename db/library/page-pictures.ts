import { and, eq } from "drizzle-orm";
import { db } from "#db/client";
import { pagePictures } from "#db/schema/library";

/** WebP. */
export async function loadPagePicture(documentId: string, page: number): Promise<Uint8Array | null> {
  const wanted = and(eq(pagePictures.documentId, documentId), eq(pagePictures.page, page));
  return db().select().from(pagePictures).where(wanted).get()?.picture ?? null;
}
