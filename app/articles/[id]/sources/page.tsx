import type { Metadata } from "next";
import type { ReactNode } from "react";
import { requireAccess } from "#app/access";
import { act } from "#app/act";
import { CitedDocuments } from "#components/sources/cited-documents";
import { LastUpdate } from "#components/sources/last-update";
import { NewFacts } from "#components/sources/new-facts";
import { StaleSentences } from "#components/sources/stale-sentences";
import { ActionButton } from "#components/ui/action-button";
import { Page, PageHeader } from "#components/ui/layout/page";
import { runsOfArticle } from "#db/runs/runs";
import { can } from "#lib/domain/accounts/access";
import { citedSources, isFromWeb } from "#lib/domain/article/cited-sources";
import { offersOf } from "#lib/staleness/new-facts";
import { staleSentences } from "#lib/staleness/staleness";
import { articleOrNotFound } from "../find-article";

export const metadata: Metadata = { title: "Sources" };

export default async function SourcesPage({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  const canWrite = can(await requireAccess("read"), "write");
  const { id } = await params;
  // The run is read first, so that what it says it has done is in the article read after it.
  const last = (await runsOfArticle(id)).findLast(({ task }) => task.kind === "refresh" || task.kind === "refetch");
  const article = await articleOrNotFound(id);
  const stale = await staleSentences(id);
  const sources = citedSources(article);
  const imported = article.writer === "imported";
  const busy = last?.status === "queued" || last?.status === "running";

  const actions = canWrite && !imported && (
    <>
      {sources.some(({ document }) => isFromWeb(document)) && (
        <ActionButton action={act("staleness.fetchAgain", { articleId: id })} aria-disabled={busy || undefined}>
          Fetch web sources again
        </ActionButton>
      )}
      <ActionButton
        variant={stale.length ? "primary" : "secondary"}
        action={act("staleness.update", { articleId: id })}
        aria-disabled={busy || undefined}
      >
        Update research
      </ActionButton>
    </>
  );
  const description = imported
    ? "An imported article rests on the snippets that STORM saved, which never change."
    : "An update puts stale sentences on the new wording and looks for new facts. Other edits and decisions stay.";
  return (
    <Page>
      <PageHeader title={`Sources of “${article.title}”`} description={description} actions={actions} />
      <div className="grid gap-5">
        {last && <LastUpdate run={last} />}
        {!imported && <StaleSentences stale={stale} />}
        <NewFacts
          article={article}
          offers={await offersOf(article)}
          add={
            canWrite
              ? act("staleness.addFact", { articleId: id, revision: article.number }, "factId", "form")
              : undefined
          }
        />
        <CitedDocuments sources={sources} stale={stale} />
      </div>
    </Page>
  );
}
