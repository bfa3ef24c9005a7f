import { isDeepStrictEqual } from "node:util";
import { and, eq, getTableColumns } from "drizzle-orm";
import { findRevision, insertRevision, readRevision } from "#db/articles/revisions";
import { db, transaction } from "#db/client";
import { loadPassages } from "#db/library/passages";
import { holdsLease } from "#db/runs/events";
import { insertFinishedRun } from "#db/runs/runs";
import { articles } from "#db/schema/articles";
import { verifiedPages, verifiedSentences } from "#db/schema/verification";
import type { RevisionContent } from "#lib/domain/article/article";
import { mapSentences } from "#lib/domain/article/body";
import { Problem } from "#lib/domain/problem";
import { type Evidence, evidenceAt } from "#lib/domain/run/research";
import type { Run } from "#lib/domain/run/run";
import type { PageKey, PageRequest, VerifiedPage } from "#lib/domain/verification/verified-page";

export type StoredSentence = Omit<typeof verifiedSentences.$inferSelect, "articleId">;
export type PageText = {
  documentId: string | null;
  bytes: Uint8Array | null;
  citations: Uint8Array | null;
  givenAt: number;
};
type Result = PageRequest &
  PageText & { sourcesState: string; warnings: string[]; content: RevisionContent; sentences: StoredSentence[] };

const withKey = ({ name, fromCollectionId, collectionId }: PageKey) =>
  and(
    eq(verifiedPages.collectionId, collectionId),
    eq(verifiedPages.fromCollectionId, fromCollectionId),
    eq(verifiedPages.name, name),
  );

const { bytes: _bytes, citations: _citations, ...PAGE_COLUMNS } = getTableColumns(verifiedPages);
const selectPages = () =>
  db()
    .select({ ...PAGE_COLUMNS, revision: articles.revision })
    .from(verifiedPages)
    .innerJoin(articles, eq(articles.id, verifiedPages.articleId));
const sentencesOf = (articleId: string) =>
  db().select().from(verifiedSentences).where(eq(verifiedSentences.articleId, articleId)).all();

/** The file that a pasted or uploaded page was last verified from. */
export async function storedText(key: PageKey): Promise<PageText | null> {
  const { documentId, bytes, citations, givenAt } = verifiedPages;
  return db().select({ documentId, bytes, citations, givenAt }).from(verifiedPages).where(withKey(key)).get() ?? null;
}

/** What makes the next revision, and so ends a sign-off: other words, or a flag that was not there. */
function reasonForRevision(articleId: string, revision: number, { content, sentences }: Result): string | null {
  const { title, sections } = readRevision(articleId, revision) ?? {};
  if (!isDeepStrictEqual([title, sections], JSON.parse(JSON.stringify([content.title, content.sections]))))
    return "The page has changed";
  const known = new Set(sentencesOf(articleId).map(({ dismissalKey }) => dismissalKey));
  return sentences.some(({ dismissalKey }) => dismissalKey && !known.has(dismissalKey)) ? "New flags" : null;
}

/** Stores a page's result in place of its last, and gives the page's id. Decisions and notes stay. */
export async function saveVerifiedPage(run: Run, result: Result): Promise<string> {
  const { content, sentences, bytes, citations, ...fields } = result;
  const { author, brief } = run;
  return transaction(() => {
    if (!holdsLease(run)) throw new Problem("conflict", "This run was cancelled or taken over by another worker.");
    const known = selectPages().where(withKey(fields)).get();
    if (known && known.givenAt > fields.givenAt) return known.articleId;
    // A run of its own holds the page, so that it outlives the job.
    const own = known ? null : insertFinishedRun({ task: { kind: "page" }, brief, author });
    const { articleId } = known ?? (own as Run);
    const note = known ? reasonForRevision(articleId, known.revision, result) : "Verified";
    if (note) insertRevision({ articleId, runId: own?.id, after: known?.revision ?? 0, content, author, note });

    const files = { bytes: bytes && Buffer.from(bytes), citations: citations && Buffer.from(citations) };
    const row = { ...fields, ...files, articleId, verifiedAt: Date.now() };
    db().insert(verifiedPages).values(row).onConflictDoUpdate({ target: verifiedPages.articleId, set: row }).run();
    db().delete(verifiedSentences).where(eq(verifiedSentences.articleId, articleId)).run();
    for (const sentence of sentences)
      db()
        .insert(verifiedSentences)
        .values({ ...sentence, articleId })
        .run();
    return articleId;
  });
}

/** A quote whose document has been erased since is left out. */
export async function findVerifiedPage(id: string): Promise<VerifiedPage | null> {
  // One read, so that the sentences are those of this revision.
  const [head, sentences] = db().$client.transaction(
    () => [selectPages().where(eq(verifiedPages.articleId, id)).get(), sentencesOf(id)] as const,
  )();
  const revision = head && (await findRevision(id, head.revision));
  if (!head || !revision) return null;
  const quoted = new Set(sentences.flatMap(({ quotes }) => quotes.map(({ passageId }) => passageId)));
  const passages = new Map((await loadPassages([...quoted])).map((passage) => [passage.id, passage]));

  const evidence: Record<string, Evidence> = {};
  const factIds = new Map<string, string[]>();
  for (const { sentenceId, quotes } of sentences) {
    const ids = quotes.flatMap((quote) => {
      const passage = passages.get(quote.passageId);
      if (!passage) return [];
      const factId = `${passage.id}:${quote.start}:${quote.end}`;
      evidence[factId] = { passage, fact: { ...evidenceAt(passage, quote).fact, id: factId } };
      return [factId];
    });
    factIds.set(sentenceId, [...new Set(ids)]);
  }
  const { name, fromCollectionId, collectionId, contradictionsOnly, documentId, verifiedAt, warnings } = head;
  return {
    ...revision,
    ...{ id, name, fromCollectionId, collectionId, contradictionsOnly, documentId, verifiedAt, warnings, evidence },
    latestRevision: revision.number,
    sections: mapSentences(revision.sections, (one) => [{ ...one, factIds: factIds.get(one.id) ?? [] }]),
    findings: Object.fromEntries(sentences.map(({ sentenceId, finding }) => [sentenceId, finding])),
    results: Object.fromEntries(
      sentences.map(({ sentenceId, line, flags, dismissalKey }) => [sentenceId, { line, flags, dismissalKey }]),
    ),
  };
}

export async function loadVerifiedPage(id: string): Promise<VerifiedPage> {
  const page = await findVerifiedPage(id);
  if (!page) throw new Problem("not-found", `There is no verified page with the id "${id}".`);
  return page;
}
