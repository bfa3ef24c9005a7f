import { sql } from "drizzle-orm";
import { db, transaction } from "#db/client";
import { comparisons } from "#db/schema/staleness";
import type { PassageRange, SourceChange } from "#lib/domain/review/stale";

// `cross join` fixes the order: from the few outdated documents to their citations, never through all citations.

/** `newDocumentId` is empty if the document has been removed. */
type Versions = { documentId: string; newDocumentId: string };
export type ChangedCitation = Versions & {
  articleId: string;
  factId: string;
  origin: string;
  title: string;
  change: SourceChange;
};

// An import's snippets share a web page's origin, but are not a version of it: they only retire it.
const OUTDATED = `outdated as materialized (
  select id, (
    select coalesce(iif(max(later.current), (
      select id from documents as page
      where page.collection_id is old.collection_id and page.origin = old.origin and page.source <> 'imported'
      order by page.version desc limit 1), null), '')
    from documents as later where later.collection_id is old.collection_id and later.origin = old.origin) as successor
  from documents as old where not current and source <> 'imported')`;

/**
 * Quoted places in outdated versions that have not been compared with the newest: of some facts, or of all that are
 * cited. With `again`, also those whose comparison is provisional.
 */
export async function rangesToCompare(
  factIds: string[] | undefined,
  again: boolean,
): Promise<(PassageRange & Versions)[]> {
  const place = `select distinct outdated.id as documentId, successor as newDocumentId, passage_id as passageId, start, "end"`;
  const quoted = factIds
    ? `${place} from json_each(:factIds) as cited cross join facts on facts.id = cited.value
       cross join passages on passages.id = passage_id cross join outdated on outdated.id = document_id`
    : `${place} from outdated cross join passages on document_id = outdated.id
       cross join facts on passage_id = passages.id`;
  // Asked last, of the few places that are left, since thousands of articles may cite one page.
  const isCited = `exists (select 1 from facts cross join citations on fact_id = facts.id
    where (passage_id, start, "end") = (passageId, due.start, due."end"))`;
  // A page also compares what no latest revision cites: an offer, or the quotes of a public link.
  const waiting = `union ${place} from comparisons cross join passages on passages.id = passage_id
    cross join outdated on outdated.id = document_id where provisional`;
  return db()
    .$client.prepare<object, PassageRange & Versions>(
      `with ${OUTDATED}, quoted as materialized (${quoted}),
       due as materialized (select * from quoted where newDocumentId is not (
         select compared_with from comparisons
         where (passage_id, start, "end") = (passageId, quoted.start, quoted."end") ${again ? "and not provisional" : ""}))
       select * from due ${factIds ? "" : `where ${isCited} ${again ? waiting : ""}`}`,
    )
    .all({ factIds: JSON.stringify(factIds) });
}

export async function saveComparisons(made: (typeof comparisons.$inferSelect)[]): Promise<void> {
  const target = [comparisons.passageId, comparisons.start, comparisons.end];
  // A page's guess may arrive after the worker's judgement of the same version.
  const setWhere = sql`comparisons.provisional or comparisons.compared_with <> excluded.compared_with`;
  transaction(() => {
    for (const row of made)
      db().insert(comparisons).values(row).onConflictDoUpdate({ target, set: row, setWhere }).run();
  });
}

const CHANGED = `from comparisons
  cross join passages on passages.id = comparisons.passage_id
  cross join documents on documents.id = document_id
  cross join facts on (facts.passage_id, facts.start, facts."end") = (passages.id, comparisons.start, comparisons."end")
  cross join citations on fact_id = facts.id
  cross join articles on articles.id = article_id
  where change is not null and not current`;

/** By the stored comparisons: of one article, or of all that are not archived. */
export async function changedCitations(articleId?: string): Promise<ChangedCitation[]> {
  return db()
    .$client.prepare<object, Omit<ChangedCitation, "change"> & { change: string }>(
      `select article_id as articleId, fact_id as factId, document_id as documentId, compared_with as newDocumentId,
         origin, documents.title, change
       ${CHANGED} and ${articleId ? "article_id = :articleId" : "not archived"}`,
    )
    .all({ articleId })
    .map((row) => ({ ...row, change: JSON.parse(row.change) }));
}

export async function articlesWithChangedCitations(): Promise<string[]> {
  return db().$client.prepare<[], string>(`select distinct article_id ${CHANGED} and not archived`).pluck().all();
}

export async function changedFacts(factIds: string[]): Promise<string[]> {
  const query = `select facts.id from json_each(?) as cited cross join facts on facts.id = cited.value
    cross join comparisons using (passage_id, start, "end") cross join passages on passages.id = passage_id
    cross join documents on documents.id = document_id where change is not null and not current`;
  return db().$client.prepare<[string], string>(query).pluck().all(JSON.stringify(factIds));
}
