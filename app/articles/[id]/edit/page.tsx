import type { Metadata } from "next";
import Link from "next/link";
import type { ReactNode } from "react";
import { requireAccess } from "#app/access";
import { act } from "#app/act";
import { taskControls, taskOf } from "#app/runs/tasks";
import { ArticleEditor } from "#components/edit/article-editor";
import type { Rewriting } from "#components/edit/rewrite-section";
import type { Searching } from "#components/edit/search-sources";
import { AutoRefresh } from "#components/ui/auto-refresh";
import { Page } from "#components/ui/layout/page";
import { loadArticle } from "#db/articles/articles";
import { runsOfArticle } from "#db/runs/runs";
import type { Article } from "#lib/domain/article/article";
import { withSubsections } from "#lib/domain/article/body";
import { citablesOf } from "#lib/domain/editing/citable";
import { baseOf } from "#lib/domain/editing/draft";
import { marksOf } from "#lib/domain/editing/marks";
import { type AuditRow, auditRows, needsALook } from "#lib/domain/review/audit-rows";
import type { Run } from "#lib/domain/run/run";
import { plural } from "#lib/domain/text/plural";
import { ownSentenceIds } from "#lib/engine/revise";
import { loadAudit } from "#lib/review/reviews";
import { articleOrNotFound } from "../find-article";

export const metadata: Metadata = { title: "Edit" };

const SEARCHES_SHOWN = 3;

type Props = { params: Promise<{ id: string }>; searchParams: Promise<{ rewrite?: string }> };

function searchesOf(runs: Run[], author: string): Promise<Searching["searches"]> {
  const asked = runs.flatMap((run) =>
    run.task.kind === "question" && run.author === author ? [{ run, text: run.task.text }] : [],
  );
  const latest = asked.slice(-SEARCHES_SHOWN).reverse();
  return Promise.all(latest.map(async ({ run, text }) => ({ ...(await taskOf(run)), text })));
}

async function proposalOf(run: Run | undefined): Promise<Rewriting["proposal"]> {
  if (run?.task.kind !== "rewrite") return null;
  const { revision, index, instruction } = run.task;
  const current = withSubsections((await loadArticle(run.articleId, revision)).sections, index);
  return { ...(await taskOf(run)), index, instruction, current, ownIds: await ownSentenceIds(run.articleId, current) };
}

function checksOf(article: Article, rows: AuditRow[], checking: boolean): ReactNode {
  if (checking) return "Checking…";
  const flagged = rows.filter(needsALook).length;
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
  const audit = await loadAudit(article);
  const checking = runs.some(
    ({ task, status }) => ["article", "check"].includes(task.kind) && ["queued", "running"].includes(status),
  );

  return (
    <Page width="broad">
      <h1 className="sr-only">Edit {article.title}</h1>
      {checking && <AutoRefresh />}
      <ArticleEditor
        articleId={id}
        latest={{ ...baseOf(article), author: article.author }}
        facts={citablesOf(article.research)}
        marks={marksOf(article, audit)}
        checks={checksOf(article, auditRows(audit), checking)}
        save={act("editing.save", { articleId: id }, "edit")}
        controls={taskControls()}
        searching={{ searches, ask: act("runs.ask", { articleId: id }, "text") }}
        rewriting={{
          sections: article.sections.flatMap(({ heading, level }, index) =>
            heading && level === 2 ? [{ index, heading }] : [],
          ),
          quoting: article.brief.writer === "quoting",
          proposal: await proposalOf(runs.find((run) => run.id === rewrite)),
          start: act("editing.rewrite", { articleId: id, revision: article.number }, "index", "instruction"),
          keep: act("editing.keepRewrite", {}, "runId", "withoutOwn"),
          discard: act("editing.discardRewrite", {}, "runId"),
        }}
      />
    </Page>
  );
}
