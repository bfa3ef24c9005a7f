import { and, asc, desc, eq, isNull, ne, not, type SQL, sql } from "drizzle-orm";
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

const flagsWhere = (condition: SQL) =>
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

/** The next page by name that has an open flag, starting over after the last. Deciding does not change that order. */
export async function nextFlaggedPage(afterId: string): Promise<string | null> {
  const { articleId, name } = verifiedPages;
  const own = db().select({ name }).from(verifiedPages).where(eq(articleId, afterId)).get()?.name ?? "";
  const after = sql`(${name}, ${articleId}) > (${own}, ${afterId})`;
  const first = (where: SQL) =>
    db()
      .select({ articleId })
      .from(verifiedPages)
      .innerJoin(articles, eq(articles.id, articleId))
      .where(and(where, ne(articleId, afterId), flagsWhere(sql`not ${DISMISSED}`)))
      .orderBy(name, articleId)
      .limit(1)
      .get()?.articleId;
  return first(after) ?? first(not(after)) ?? null;
}

/** The contradictions in these pages that nobody has dismissed, the strongest first. */
export async function rankContradictions(
  pageIds: string[],
  offset: number,
  limit: number,
): Promise<{ pageId: string; sentenceId: string }[]> {
  return db().all(sql`select article_id as pageId, sentence_id as sentenceId from verified_sentences as flagged
    where article_id in (select value from json_each(${JSON.stringify(pageIds)}))
      and dismissal_key is not null and ${CONTRADICTED} and not ${DISMISSED}
    order by (select max(value ->> 'strength') from json_each(flagged.flags)) desc, article_id, line, sentence_id
    limit ${limit} offset ${offset}`);
}
