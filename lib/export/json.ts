import { loadArticle } from "#db/articles/articles";
import { usageOf } from "#db/runs/calls";
import { plannedCallsOf } from "#db/runs/runs";
import type { Article, Research } from "#lib/domain/article/article";
import { claimsOf, type Section } from "#lib/domain/article/body";
import { flagsOf, type Verdict } from "#lib/domain/checking/verdict";
import type { Commit, Document, Passage } from "#lib/domain/library/document";
import type { Usage } from "#lib/domain/models/call";
import { type AuditRow, auditRows, needsALook } from "#lib/domain/review/audit-rows";
import type { Fact, Persona, Question } from "#lib/domain/run/research";
import { type ReviewJson, reviewJson } from "#lib/review/json";
import { loadAudit } from "#lib/review/reviews";
import { numberedMarkdown } from "./markdown";

type FlagJson = { kind: string; reason: string };
type SentenceJson = { id: string; kind: string; text: string; factIds: string[]; verdict: Verdict; flags: FlagJson[] };

/** Scripts are written against this, so fields are only ever added. */
export type ArticleJson = Pick<Article, "id" | "title" | "writer" | "warnings"> & {
  format: 1;
  revision: number;
  topic: string;
  markdown: string;
  sections: (Omit<Section, "blocks"> & { sentences: SentenceJson[] })[];
  heldBack: { text: string; reason: string }[];
  facts: Fact[];
  passages: (Pick<Passage, "id" | "headings" | "page" | "text"> & { documentId: string; recognised: boolean })[];
  documents: (Pick<Document, "id" | "title" | "origin" | "version" | "source" | "url"> & {
    addedAt: string;
    commit: Commit | null;
  })[];
  questions: (Question & { passageIds: string[]; answered: boolean; answer: string })[];
  personas: Persona[];
  review: ReviewJson;
  /** Of the run that wrote the article. */
  usage: Usage & { plannedCalls: number };
};

/** Empty exactly when the Audit tab would not queue the sentence, so also once a reviewer has accepted it. */
function flagsJson(row: AuditRow): FlagJson[] {
  if (!needsALook(row)) return [];
  return [
    ...(row.stale.length > 0 ? [{ kind: "stale", reason: "Its source has changed." }] : []),
    ...(row.decision?.choice === "rejected" ? [{ kind: "rejected", reason: "A reviewer rejected it." }] : []),
    ...flagsOf(row.finding).map(({ kind, reason }) => ({ kind, reason })),
  ];
}

async function sectionsJson(article: Article): Promise<ArticleJson["sections"]> {
  const { sections, findings } = article;
  const flags = new Map(auditRows(await loadAudit(article)).map((row) => [row.sentence.id, flagsJson(row)]));
  return sections.map((section) => ({
    heading: section.heading,
    level: section.level,
    sentences: claimsOf([section]).map(({ sentence: { id, text, factIds }, block: { kind } }) => {
      const verdict = findings[id]?.verdict ?? (factIds.length > 0 ? "unchecked" : "uncited");
      return { id, kind, text, factIds, verdict, flags: flags.get(id) ?? [] };
    }),
  }));
}

function trailJson({ turns, passages, personas }: Research) {
  const documents = new Map(passages.map(({ document }) => [document.id, document]));
  return {
    facts: turns.flatMap(({ facts }) => facts),
    passages: passages.map(({ id, document, headings, page, text, recognised = false }) => ({
      id,
      documentId: document.id,
      headings,
      page,
      text,
      recognised,
    })),
    documents: [...documents.values()].map(({ id, title, origin, version, source, url, addedAt, commit = null }) => ({
      ...{ id, title, origin, version, source, url, commit },
      addedAt: new Date(addedAt).toISOString(),
    })),
    questions: turns.map(({ facts, keywords: _, ...question }) => ({
      ...question,
      answered: facts.length > 0,
      answer: facts.map(({ statement }) => statement).join(" "),
    })),
    personas,
  };
}

/** The whole audit trail of a revision (by default the latest) in one object. */
export async function articleJson(articleId: string, revision?: number): Promise<ArticleJson> {
  const article = await loadArticle(articleId, revision);
  return {
    format: 1,
    id: article.id,
    revision: article.number,
    title: article.title,
    topic: article.brief.topic,
    writer: article.writer,
    markdown: numberedMarkdown(article),
    sections: await sectionsJson(article),
    heldBack: article.heldBack.map(({ text, reason }) => ({ text, reason })),
    warnings: article.warnings,
    ...trailJson(article.research),
    review: await reviewJson(article),
    usage: { plannedCalls: await plannedCallsOf(article.runId), ...(await usageOf([article.runId])) },
  };
}
