import type { Metadata } from "next";
import Link from "next/link";
import type { ReactNode } from "react";
import { requireAccess } from "#app/access";
import { act } from "#app/act";
import { ArticleEditor } from "#components/edit/article-editor";
import type { Rewriting } from "#components/edit/rewrite-section";
import type { Searching } from "#components/edit/search-sources";
import { AutoRefresh } from "#components/ui/auto-refresh";
import { Page } from "#components/ui/layout/page";
import { loadArticle } from "#db/articles/articles";
import { readEvents } from "#db/runs/events";
import { runsOfArticle } from "#db/runs/runs";
import type { Article } from "#lib/domain/article/article";
import { withSubsections } from "#lib/domain/article/body";
import { citablesOf } from "#lib/domain/editing/citable";
import { baseOf } from "#lib/domain/editing/draft";
import { proseMarkdown } from "#lib/domain/prose/prose-markdown";
import { auditRows, needsALook } from "#lib/domain/review/audit-rows";
import type { Run } from "#lib/domain/run/run";
import { viewOf } from "#lib/domain/run/run-view";
import { plural } from "#lib/domain/text/plural";
import { loadAudit } from "#lib/review/reviews";
import { articleOrNotFound } from "../find-article";

export const metadata: Metadata = { title: "Edit" };

const SEARCHES_SHOWN = 3;

type Props = { params: Promise<{ id: string }>; searchParams: Promise<{ rewrite?: string }> };

function searchesOf(runs: Run[], author: string): Promise<Searching["searches"]> {
  const asked = runs.flatMap(({ id, task, ...run }) =>
    task.kind === "question" && run.author === author ? [{ runId: id, text: task.text }] : [],
  );
  const latest = asked.slice(-SEARCHES_SHOWN).reverse();
  return Promise.all(latest.map(async (search) => ({ ...search, view: viewOf(await readEvents(search.runId)) })));
}

async function proposalOf(run: Run | undefined): Promise<Rewriting["proposal"]> {
  if (run?.task.kind !== "rewrite") return null;
  const { revision, index } = run.task;
  const current = withSubsections((await loadArticle(run.articleId, revision)).sections, index);
  const view = viewOf(await readEvents(run.id));
  return { runId: run.id, index, heading: current[0]?.heading ?? "", current: proseMarkdown(current), view };
}

async function checksOf(article: Article, checking: boolean): Promise<ReactNode> {
  if (checking) return "Checking…";
  const flagged = auditRows(await loadAudit(article)).filter(needsALook).length;
  if (flagged === 0) return "Nothing is flagged.";
  return (
    <Link href={`/articles/${article.id}/audit`} className="link">
      {plural(flagged, "sentence needs", "sentences need")} a look.
    </Link>
  );
}

export default async function EditPage({ params, searchParams }: Props): Promise<ReactNode> {
  const member = await requireAccess("write");
  const [{ id }, { rewrite }] = await Promise.all([params, searchParams]);
  // The runs are read first, so that whatever a finished one found is in the article that is read next.
  const runs = await runsOfArticle(id);
  const searches = await searchesOf(runs, member.name);
  const article = await articleOrNotFound(id);
  const checking = runs.some(
    ({ task, status }) => ["article", "check"].includes(task.kind) && ["queued", "running"].includes(status),
  );

  return (
    <Page width="broad">
      <h1 className="sr-only">Edit {article.title}</h1>
      {checking && <AutoRefresh />}
      <ArticleEditor
        scope={`${id}:${member.id}`}
        latest={{ ...baseOf(article), author: article.author }}
        facts={citablesOf(article.research)}
        checks={await checksOf(article, checking)}
        save={act("editing.save", { articleId: id }, "edit")}
        resume={act("runs.resume", {}, "runId")}
        searching={{ searches, ask: act("runs.ask", { articleId: id }, "text") }}
        rewriting={{
          sections: article.sections.flatMap(({ heading, level }, index) =>
            heading && level === 2 ? [{ index, heading }] : [],
          ),
          quoting: article.brief.writer === "quoting",
          proposal: await proposalOf(runs.find((run) => run.id === rewrite)),
          start: act("editing.rewrite", { articleId: id, revision: article.number }, "index", "instruction"),
          keep: act("editing.keepRewrite", {}, "runId"),
          discard: act("editing.discardRewrite", {}, "runId"),
        }}
      />
    </Page>
  );
}
