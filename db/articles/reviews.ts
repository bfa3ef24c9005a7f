import { and, count, desc, eq, sql } from "drizzle-orm";
import { db, transaction } from "#db/client";
import { articles } from "#db/schema/articles";
import { comments, decisions, handovers } from "#db/schema/reviews";
import { runs } from "#db/schema/runs";
import { claimsOf, type Section } from "#lib/domain/article/body";
import { Problem } from "#lib/domain/problem";
import type { Comment, Decision, Handover, Review, ReviewState, Stamp } from "#lib/domain/review/review";
import { isRewording, successorsOf } from "#lib/domain/review/successors";

/** For db/ only: an article's state, in any query on `articles`. It costs one look-up in a covering index. */
export const reviewState = sql<ReviewState>`coalesce((
  select iif(last.state = 'signed' and last.revision < articles.revision, 'draft', last.state)
  from ${handovers} as last where last.article_id = articles.id order by last.row desc limit 1
), 'draft')`;

/** For db/ only: leaves verified pages out of a query on `articles`. */
export const isArticle = sql`not exists (select 1 from verified_pages where verified_pages.article_id = articles.id)`;

/** How many articles wait in each queue, the archived left out. */
export async function countByReviewState(): Promise<Record<ReviewState, number>> {
  const counts = { draft: 0, "in-review": 0, returned: 0, signed: 0 };
  const rows = db()
    .select({ state: reviewState, total: count() })
    .from(articles)
    .where(and(eq(articles.archived, false), isArticle));
  for (const { state, total } of rows.groupBy(sql`1`).all()) counts[state] = total;
  return counts;
}

function findSignOff(articleId: string): Stamp | null {
  const signed = db()
    .select({ name: handovers.name, at: handovers.at, revision: handovers.revision })
    .from(handovers)
    .where(and(eq(handovers.articleId, articleId), eq(handovers.state, "signed")));
  return signed.orderBy(desc(handovers.row)).get() ?? null;
}

/** That of the latest signed revision, whether or not it still holds. */
export async function loadSignOff(articleId: string): Promise<Stamp | null> {
  return findSignOff(articleId);
}

function readChecks(articleId: string): Review["checks"] {
  const kind = sql<string>`${runs.task} ->> 'kind'`;
  const judging = and(eq(runs.articleId, articleId), sql`${kind} in ('article', 'check', 'refresh', 'refetch')`);
  const all = db().select({ kind, status: runs.status }).from(runs).where(judging).orderBy(sql`rowid`).all();
  const ended = all.filter(({ status }) => status !== "queued" && status !== "running");
  const last = ended.findLast((run) => run.kind === "check");
  return { underway: ended.length < all.length, stopped: !!last && last.status !== "done", ended: ended.length };
}

function readReview(articleId: string): Review {
  const head = db().select({ state: reviewState }).from(articles).where(eq(articles.id, articleId)).get();
  const moves = db().select().from(handovers).where(eq(handovers.articleId, articleId)).orderBy(handovers.row).all();
  const decided = db().select().from(decisions).where(eq(decisions.articleId, articleId)).all();
  const said = db().select().from(comments).where(eq(comments.articleId, articleId)).orderBy(sql`rowid`).all();
  return {
    state: head?.state ?? "draft",
    signOff: findSignOff(articleId),
    checks: readChecks(articleId),
    handovers: moves.map(({ articleId: _, row: _row, ...handover }) => handover),
    decisions: Object.fromEntries(decided.map(({ articleId: _, ...decision }) => [decision.sentenceId, decision])),
    comments: said.map(({ articleId: _, ...comment }) => comment),
  };
}

export async function loadReview(articleId: string): Promise<Review> {
  return readReview(articleId);
}

function putDecision(articleId: string, decision: Decision): void {
  const target = [decisions.articleId, decisions.sentenceId];
  db()
    .insert(decisions)
    .values({ ...decision, articleId })
    .onConflictDoUpdate({ target, set: decision })
    .run();
}

/** For db/ only, inside the transaction that stores a revision, so that no way of changing a sentence sheds its rejection. */
export function carryRejections(
  articleId: string,
  latest: number,
  read: (revision: number) => Section[],
  after: Section[],
): void {
  const rejected = db()
    .select()
    .from(decisions)
    .where(and(eq(decisions.articleId, articleId), eq(decisions.choice, "rejected")))
    .all();
  if (rejected.length === 0) return;
  const textsOf = (sections: Section[]) =>
    new Map(claimsOf(sections).map(({ sentence }) => [sentence.id, sentence.text]));
  const before = read(latest);
  const texts = textsOf(before);
  const successors = successorsOf(before, after);
  const inherited = new Set([...successors.values()].flat().map(({ sentence }) => sentence.id));
  const added = [...textsOf(after)].filter(([id]) => !texts.has(id) && !inherited.has(id));
  for (const rejection of rejected) {
    const { sentenceId: id, revision } = rejection;
    if (!texts.has(id) && added.length === 0) continue;
    const text = rejection.carried?.text ?? texts.get(id) ?? textsOf(read(revision)).get(id) ?? "";
    const carried = { sentenceIds: [...(rejection.carried?.sentenceIds ?? []), id], text };
    for (const { sentence } of successors.get(id) ?? [])
      putDecision(articleId, { ...rejection, sentenceId: sentence.id, carried });
    // It was deleted by an earlier save, and is now typed again.
    for (const [sentenceId] of texts.has(id) ? [] : added.filter(([, words]) => isRewording(text, words)))
      db()
        .insert(decisions)
        .values({ ...rejection, sentenceId, carried })
        .onConflictDoNothing()
        .run();
  }
}

export type ReviewChange = {
  decisions?: Decision[];
  /** The id of a sentence whose decision is taken back. */
  undecide?: string;
  comment?: Comment;
  handover?: Handover;
};

/**
 * Stores what `plan` makes of the review as it stands, under one lock, so that nobody signs past a rejection made a
 * moment before. It is refused unless `revision` is still the latest.
 */
export async function changeReview(
  articleId: string,
  revision: number,
  plan: (review: Review) => ReviewChange,
): Promise<void> {
  transaction(() => {
    const latest = db().select().from(articles).where(eq(articles.id, articleId)).get()?.revision;
    if (latest === undefined) throw new Problem("not-found", "It has been deleted meanwhile.");
    if (latest !== revision)
      throw new Problem("conflict", `It is now at revision ${latest}. Look at what changed, then try again.`);

    const change = plan(readReview(articleId));
    for (const decision of change.decisions ?? []) putDecision(articleId, decision);
    if (change.undecide)
      db()
        .delete(decisions)
        .where(and(eq(decisions.articleId, articleId), eq(decisions.sentenceId, change.undecide)))
        .run();
    if (change.comment)
      db()
        .insert(comments)
        .values({ articleId, ...change.comment })
        .run();
    if (change.handover)
      db()
        .insert(handovers)
        .values({ articleId, ...change.handover })
        .run();
  });
}
