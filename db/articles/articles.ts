import { and, count, desc, eq, inArray, sql } from "drizzle-orm";
import { db } from "#db/client";
import { readWarnings } from "#db/runs/events";
import { loadResearch } from "#db/runs/research";
import { loadRun } from "#db/runs/runs";
import { articles, findings } from "#db/schema/articles";
import { runs } from "#db/schema/runs";
import type { Article } from "#lib/domain/article/article";
import { Problem } from "#lib/domain/problem";
import type { ReviewState } from "#lib/domain/review/review";
import type { WriterKind } from "#lib/domain/run/brief";
import { isArticle, reviewState } from "./reviews";
import { findRevision } from "./revisions";

/** The number of the article's latest revision, or null if it has not been published. */
export async function latestRevision(id: string): Promise<number | null> {
  return db().select({ revision: articles.revision }).from(articles).where(eq(articles.id, id)).get()?.revision ?? null;
}

/** The article at a revision (by default its latest), with its whole trail. A verified page is none. */
export async function findArticle(id: string, revisionNumber?: number): Promise<Article | null> {
  const head = db().select().from(articles).where(eq(articles.id, id)).get();
  const revision = head && (await findRevision(id, revisionNumber ?? head.revision));
  if (!head || !revision) return null;
  const { brief, task } = await loadRun(head.runId);
  if (task.kind === "page") return null;
  const found = db().select().from(findings).where(eq(findings.articleId, id)).all();
  return {
    ...revision,
    id,
    runId: head.runId,
    brief,
    writer: task.kind === "import" ? "imported" : brief.writer,
    latestRevision: head.revision,
    archived: head.archived,
    warnings: await readWarnings(head.runId),
    research: await loadResearch(id),
    findings: Object.fromEntries(found.map(({ sentenceId, finding }) => [sentenceId, finding])),
  };
}

export async function loadArticle(id: string, revision?: number): Promise<Article> {
  const article = await findArticle(id, revision);
  if (article) return article;
  const missing = revision === undefined ? "article" : `revision ${revision} of an article`;
  throw new Problem("not-found", `There is no ${missing} with the id "${id}".`);
}

export type ArticleSummary = typeof articles.$inferSelect & {
  topic: string;
  author: string;
  state: ReviewState;
  writer: WriterKind | "imported";
};

type ArticleFilter = {
  archived?: boolean;
  /** Words that the title or the topic must hold. */
  search?: string;
  ids?: string[];
  state?: ReviewState;
  limit: number;
  offset?: number;
};

// SQLite folds only ASCII, so each letter is matched in both of its cases.
function anyCase(word: string): string {
  const letters = Array.from(word, (letter) => {
    const cases = [...new Set([letter, letter.toLowerCase(), letter.toUpperCase()])].filter(
      (form) => [...form].length === 1,
    );
    return cases.length > 1 || "*?[".includes(letter) ? `[${cases.join("")}]` : letter;
  });
  return `*${letters.join("")}*`;
}

/** A page of articles, the last saved first, and how many match in all. */
export async function listArticles(filter: ArticleFilter): Promise<{ articles: ArticleSummary[]; total: number }> {
  const topic = sql<string>`${runs.brief} ->> 'topic'`;
  const words = filter.search?.slice(0, 300).split(/\s+/).filter(Boolean) ?? [];
  const where = and(
    eq(articles.archived, filter.archived ?? false),
    isArticle,
    filter.ids && inArray(articles.id, filter.ids),
    filter.state && eq(reviewState, filter.state),
    ...words.map(
      (word) =>
        sql`${articles.title} || ' ' || (select ${topic} from ${runs} where ${runs.id} = ${articles.runId}) glob ${anyCase(word)}`,
    ),
  );
  const writer = sql<
    ArticleSummary["writer"]
  >`iif(${runs.task} ->> 'kind' = 'import', 'imported', ${runs.brief} ->> 'writer')`;
  const rows = db()
    .select({ head: articles, topic, writer, author: runs.author, state: reviewState })
    .from(articles)
    .innerJoin(runs, eq(runs.id, articles.runId))
    .where(where)
    .orderBy(desc(articles.savedAt))
    .limit(filter.limit)
    .offset(filter.offset ?? 0)
    .all();
  return {
    articles: rows.map(({ head, ...rest }) => ({ ...head, ...rest })),
    total: db().select({ total: count() }).from(articles).where(where).get()?.total ?? 0,
  };
}

export async function archiveArticle(id: string, archived: boolean): Promise<void> {
  db().update(articles).set({ archived }).where(eq(articles.id, id)).run();
}

/** Deletes its runs, and with them its research, revisions and reviews. It works for a run that published nothing, too. */
export async function deleteArticle(id: string): Promise<void> {
  db().delete(runs).where(eq(runs.articleId, id)).run();
}
