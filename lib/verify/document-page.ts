import { passagesOfDocument } from "#db/library/passages";
import { contentHashOf } from "#db/library/same-content";
import type { Document } from "#lib/domain/library/document";
import { type Page, sectionsOf } from "./page";

/** A library document as a page. Its file is not kept, so it has no lines and no footnotes to follow. */
export async function pageOfDocument({ id, title }: Pick<Document, "id" | "title">): Promise<Page> {
  const sections = sectionsOf(await passagesOfDocument(id));
  return { title, sections, origins: new Map(), contentHash: await contentHashOf(id), warnings: [] };
}
