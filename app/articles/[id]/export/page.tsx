import type { Metadata } from "next";
import type { ReactNode } from "react";
import { requireAccess } from "#app/access";
import { act } from "#app/act";
import { ExportChoices } from "#components/edit/export-choices";
import { LooseEndList } from "#components/edit/loose-ends";
import { UnsavedNotice } from "#components/edit/unsaved-notice";
import { PublishForm } from "#components/share/publish-form";
import { Page, PageHeader } from "#components/ui/layout/page";
import { looseEndsOf } from "#lib/domain/article/loose-ends";
import { pageName } from "#lib/export/file-name";
import { articleHtml } from "#lib/export/html";
import { cleanMarkdown, footnotedMarkdown } from "#lib/export/markdown";
import { loadAudit } from "#lib/review/reviews";
import { Checking } from "../checking";
import { articleOrNotFound } from "../find-article";

export const metadata: Metadata = { title: "Export" };

type Props = { params: Promise<{ id: string }>; searchParams: Promise<{ revision?: string }> };

export default async function ExportPage({ params, searchParams }: Props): Promise<ReactNode> {
  await requireAccess("read");
  const article = await articleOrNotFound((await params).id, (await searchParams).revision);
  return (
    <Page width="narrow">
      <PageHeader
        title={article.title}
        description={`Export revision ${article.number} of ${article.latestRevision}`}
      />
      <div className="space-y-4">
        <UnsavedNotice articleId={article.id}>
          They are in none of these exports, which hold revision {article.number} as it was saved.
        </UnsavedNotice>
        <Checking article={article} />
        <LooseEndList ends={looseEndsOf(article, await loadAudit(article))} />
        <ExportChoices
          articleId={article.id}
          revision={article.number}
          cited={{ markdown: footnotedMarkdown(article), html: articleHtml(article, { citations: true }) }}
          compact={{
            markdown: footnotedMarkdown(article, "compact"),
            html: articleHtml(article, { citations: true, references: "compact" }),
          }}
          clean={{ markdown: cleanMarkdown(article), html: articleHtml(article, { citations: false }) }}
        />
        <PublishForm
          articleId={article.id}
          revision={article.number}
          fileName={pageName(article.title)}
          prepare={act("exports.page", { articleId: article.id, revision: article.number }, "form")}
        />
      </div>
    </Page>
  );
}
