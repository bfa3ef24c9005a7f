import type { Metadata } from "next";
import Link from "next/link";
import type { ReactNode } from "react";
import { requireAccess } from "#app/access";
import { About } from "#components/article/about";
import { ArticleTitle } from "#components/article/article-body";
import { BarActions } from "#components/article/bar-actions";
import { Byline } from "#components/article/byline";
import { CitedQuotes } from "#components/article/cited-quotes";
import { Contents } from "#components/article/contents";
import { GAPS, Gaps } from "#components/article/gaps";
import { PrintButton } from "#components/article/print-button";
import { Reader } from "#components/article/reader";
import { REFERENCES, References } from "#components/article/references";
import { Warnings } from "#components/article/warnings";
import { ReviewNotice } from "#components/audit/review-notice";
import { ButtonLink } from "#components/ui/button";
import { CopyButton } from "#components/ui/copy-button";
import { Notice } from "#components/ui/notice";
import { can } from "#lib/domain/accounts/access";
import { citationNumbers } from "#lib/domain/article/body";
import { citedSources } from "#lib/domain/article/cited-sources";
import { citedTrails, unansweredQuestions } from "#lib/domain/article/trail";
import { auditRows } from "#lib/domain/review/audit-rows";
import { loadAudit } from "#lib/review/reviews";
import { Checking } from "./checking";
import { articleOrNotFound } from "./find-article";

type Props = { params: Promise<{ id: string }>; searchParams: Promise<{ revision?: string | string[] }> };

export async function generateMetadata({ params, searchParams }: Props): Promise<Metadata> {
  await requireAccess("read");
  return { title: (await articleOrNotFound((await params).id, (await searchParams).revision)).title };
}

export default async function ReadPage({ params, searchParams }: Props): Promise<ReactNode> {
  const member = await requireAccess("read");
  const { revision } = await searchParams;
  const article = await articleOrNotFound((await params).id, revision);
  const audit = await loadAudit(article);
  const address = `/articles/${article.id}`;
  const latest = article.number === article.latestRevision;
  const sources = citedSources(article);
  const trails = citedTrails(article);
  const quotes = [...citationNumbers(article.sections)].flatMap(([factId, number]) => {
    const trail = trails[factId];
    return trail ? [{ number, quote: trail.fact.quote, title: trail.passage.document.title }] : [];
  });
  const gaps = unansweredQuestions(article.research);
  const places = [...(sources.length > 0 ? [REFERENCES] : []), ...(gaps.length > 0 ? [GAPS] : [])];

  const head = (
    <>
      <ArticleTitle>{article.title}</ArticleTitle>
      <Byline
        article={article}
        state={latest ? audit.review.state : null}
        stale={audit.stale.length > 0}
        signOff={audit.signOff}
      />
      {latest ? (
        <ReviewNotice audit={audit} auditHref={`${address}/audit`} />
      ) : (
        <Notice className="print:hidden">
          This is revision {article.number} of {article.latestRevision}.{" "}
          <Link href={address} className="link">
            Read the latest
          </Link>
        </Notice>
      )}
      <Warnings warnings={article.warnings} />
      <Checking article={article} />
    </>
  );
  return (
    <>
      <BarActions>
        {can(member, "write") && article.writer !== "imported" && (
          <ButtonLink href={`/new?from=${article.runId}`}>Run again</ButtonLink>
        )}
        <PrintButton />
        <CopyButton path={revision ? `${address}?revision=${article.number}` : address}>Copy link</CopyButton>
      </BarActions>
      <Reader
        articleId={article.id}
        auditable={latest}
        lang={article.brief.language ?? undefined}
        audit={audit}
        trails={trails}
        contents={<Contents sections={article.sections} after={places} />}
        head={head}
        about={<About article={article} rows={auditRows(audit)} />}
      >
        <References sources={sources} href={({ id }) => `/library/documents/${id}`} />
        <CitedQuotes quotes={quotes} />
        <Gaps articleId={article.id} questions={gaps} />
      </Reader>
    </>
  );
}
