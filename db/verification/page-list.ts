import { and, asc, desc, eq, isNull, sql } from "drizzle-orm";
import { reviewState } from "#db/articles/reviews";
import { db } from "#db/client";
import { articles } from "#db/schema/articles";
import { collections } from "#db/schema/library";
import { verifiedPages } from "#db/schema/verification";
import type { PageRequest, PageSummary } from "#lib/domain/verification/verified-page";

/** Differs once a document of the collection has been added, changed, removed or restored. */
export async function sourcesStateOf(collectionId: string): Promise<string> {
  const query = "select count(*) || '/' || total(added_at) from documents where collection_id = ? and current";
  return db().$client.prepare<[string], string>(query).pluck().get(collectionId) ?? "";
}

const DISMISSED = sql`exists (select 1 from decisions, json_each(decisions.seen) as seen
  where (decisions.article_id, decisions.sentence_id) = (flagged.article_id, flagged.sentence_id)
    and choice = 'accepted' and seen.value = flagged.dismissal_key)`;
const CONTRADICTED = sql`flagged.finding ->> 'verdict' = 'contradicted'`;

const flagsWhere = (condition: ReturnType<typeof sql>) =>
  sql<number>`(select count(*) from verified_sentences as flagged
    where flagged.article_id = articles.id and flagged.dismissal_key is not null and ${condition})`;

const documentChanged = sql<number>`${verifiedPages.documentId} is not null
  and not exists (select 1 from documents where documents.id = ${verifiedPages.documentId} and documents.current)`;

/** All of them or some: those with most open contradictions first, and then those with most open flags. */
export async function listVerifiedPages(ids?: string[]): Promise<(PageSummary & PageRequest)[]> {
  const { name, fromCollectionId, collectionId, contradictionsOnly, verifiedAt, sourcesState } = verifiedPages;
  const openFlags = flagsWhere(sql`not ${DISMISSED}`).as("open_flags");
  const contradictions = flagsWhere(sql`${CONTRADICTED} and not ${DISMISSED}`).as("contradictions");
  const rows = db()
    .select({
      ...{ name, fromCollectionId, collectionId, contradictionsOnly, verifiedAt, sourcesState },
      ...{ openFlags, contradictions, documentChanged },
      id: articles.id,
      title: articles.title,
      state: reviewState,
      collection: collections.name,
      dismissed: flagsWhere(DISMISSED),
    })
    .from(verifiedPages)
    .innerJoin(articles, eq(articles.id, verifiedPages.articleId))
    .leftJoin(collections, and(eq(collections.id, collectionId), isNull(collections.deletedAt)))
    .where(ids && sql`${articles.id} in (select value from json_each(${JSON.stringify(ids)}))`)
    .orderBy(desc(contradictions), desc(openFlags), asc(name))
    .all();
  const states = new Map<string, string>();
  for (const id of new Set(rows.map((row) => row.collectionId))) states.set(id, await sourcesStateOf(id));
  return rows.map(({ sourcesState, documentChanged, ...page }) => ({
    ...page,
    changed: documentChanged ? "page" : states.get(page.collectionId) === sourcesState ? null : "sources",
  }));
}
