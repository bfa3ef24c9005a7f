import { and, desc, eq, inArray } from "drizzle-orm";
import { db, transaction } from "#db/client";
import { articles, citations, revisions } from "#db/schema/articles";
import { facts, questions } from "#db/schema/research";
import { runs } from "#db/schema/runs";
import type { Revision, RevisionContent } from "#lib/domain/article/article";
import { citationNumbers, withUniqueIds } from "#lib/domain/article/body";
import { Problem } from "#lib/domain/problem";
import { carryRejections } from "./reviews";

export type NewRevision = {
  articleId: string;
  /** The revision that this one was made from; 0 for the first. */
  after: number;
  content: RevisionContent;
  author: string;
  note: string;
};

function assertOwnFacts(articleId: string, factIds: string[]): void {
  const known = db()
    .select({ id: facts.id })
    .from(facts)
    .innerJoin(questions, eq(questions.id, facts.questionId))
    .innerJoin(runs, eq(runs.id, questions.runId))
    .where(and(eq(runs.articleId, articleId), inArray(facts.id, factIds)))
    .all();
  const stranger = factIds.find((factId) => !known.some(({ id }) => id === factId));
  if (stranger)
    throw new Problem("invalid", `The citation [@${stranger}] is not a fact of this article's research. Remove it.`);
}

/** For db/ only, inside a transaction. With `runId`, the first revision makes the article. */
export function insertRevision({
  articleId,
  runId,
  after,
  content,
  author,
  note,
}: NewRevision & { runId?: string }): number {
  const latest = db().select().from(articles).where(eq(articles.id, articleId)).get()?.revision ?? 0;
  if (!latest && !runId) throw new Problem("not-found", "This article has been deleted.");
  if (latest !== after) {
    throw new Problem(
      "conflict",
      `The article was saved as revision ${latest} while this change to revision ${after} was being made.`,
    );
  }
  const sections = withUniqueIds(content.sections);
  const factIds = [...citationNumbers(sections).keys()];
  assertOwnFacts(articleId, factIds);

  const number = latest + 1;
  const head = { revision: number, title: content.title, savedAt: Date.now() };
  if (!latest && runId)
    db()
      .insert(articles)
      .values({ id: articleId, runId, archived: false, ...head })
      .run();
  else db().update(articles).set(head).where(eq(articles.id, articleId)).run();
  db()
    .insert(revisions)
    .values({ articleId, number, ...content, sections, author, note, savedAt: head.savedAt })
    .run();
  carryRejections(articleId, latest, (of) => readRevision(articleId, of)?.sections ?? [], sections);
  db().delete(citations).where(eq(citations.articleId, articleId)).run();
  for (const factId of factIds) db().insert(citations).values({ articleId, factId }).run();
  return number;
}

/** Stores the next revision and gives its number. A `conflict` problem says that someone else saved first. */
export async function saveRevision(revision: NewRevision): Promise<number> {
  return transaction(() => insertRevision(revision));
}

export async function findRevision(articleId: string, number: number): Promise<Revision | null> {
  return readRevision(articleId, number);
}

/** For db/ only, inside a transaction. */
export function readRevision(articleId: string, number: number): Revision | null {
  const row = db()
    .select()
    .from(revisions)
    .where(and(eq(revisions.articleId, articleId), eq(revisions.number, number)))
    .get();
  if (!row) return null;
  const { articleId: _, ...revision } = row;
  return revision;
}

export type RevisionSummary = Omit<Revision, "sections" | "heldBack">;

/** Newest first. */
export async function listRevisions(articleId: string): Promise<RevisionSummary[]> {
  const { number, title, author, note, savedAt } = revisions;
  return db()
    .select({ number, title, author, note, savedAt })
    .from(revisions)
    .where(eq(revisions.articleId, articleId))
    .orderBy(desc(number))
    .all();
}
