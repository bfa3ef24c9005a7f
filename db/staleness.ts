import { and, eq, ne, sql } from "drizzle-orm";
import type { Fact } from "#lib/domain/research";
import type { SourceChange } from "#lib/domain/stale";
import { db, transaction } from "./client";
import { articles, citations } from "./schema/articles";
import { documents, passages } from "./schema/library";
import { facts } from "./schema/research";
import { comparisons } from "./schema/staleness";

export type OutdatedCitation = {
  articleId: string;
  fact: Fact;
  documentId: string;
  origin: string;
  title: string;
  /** Empty if the document has been removed. */
  newDocumentId: string;
  /** The version for which `change` was found. */
  comparedWith: string | null;
  change: SourceChange | null;
};

/** Citations of versions that are no longer current: of one article, or of all that are not archived. */
export async function outdatedCitations(articleId?: string): Promise<OutdatedCitation[]> {
  // An import's snippets share a web page's origin, but are not a version of it: they only retire it.
  const newDocumentId = sql<string>`(
    select coalesce(iif(max(later.current), (
      select id from documents as page
      where page.collection_id is ${documents.collectionId} and page.origin = ${documents.origin} and page.source <> 'imported'
      order by page.version desc limit 1), null), '')
    from documents as later where later.collection_id is ${documents.collectionId} and later.origin = ${documents.origin})`;
  return db()
    .select({
      articleId: citations.articleId,
      fact: facts,
      documentId: documents.id,
      origin: documents.origin,
      title: documents.title,
      newDocumentId,
      comparedWith: comparisons.comparedWith,
      change: comparisons.change,
    })
    .from(citations)
    .innerJoin(articles, eq(articles.id, citations.articleId))
    .innerJoin(facts, eq(facts.id, citations.factId))
    .innerJoin(passages, eq(passages.id, facts.passageId))
    .innerJoin(documents, eq(documents.id, passages.documentId))
    .leftJoin(comparisons, eq(comparisons.factId, facts.id))
    .where(
      and(
        articleId ? eq(citations.articleId, articleId) : eq(articles.archived, false),
        eq(documents.current, false),
        ne(documents.source, "imported"),
      ),
    )
    .all();
}

export async function saveComparisons(made: (typeof comparisons.$inferSelect)[]): Promise<void> {
  transaction(() => {
    for (const { factId, ...set } of made) {
      // Its article may have been deleted meanwhile.
      if (!db().select({ id: facts.id }).from(facts).where(eq(facts.id, factId)).get()) continue;
      db()
        .insert(comparisons)
        .values({ factId, ...set })
        .onConflictDoUpdate({ target: comparisons.factId, set })
        .run();
    }
  });
}
