import type { Metadata } from "next";
import type { ReactNode } from "react";
import { requireAccess } from "#app/access";
import { act } from "#app/act";
import { ArticleTitle } from "#components/article/article-body";
import { Contents, ContentsList } from "#components/article/contents";
import { GAPS, Gaps } from "#components/article/gaps";
import { Warnings } from "#components/article/warnings";
import { Desk } from "#components/audit/desk";
import { HELD_BACK, HeldBackList, UNUSED, UnusedFacts } from "#components/audit/left-out";
import { ReviewLog } from "#components/audit/review-log";
import { ReviewNotice } from "#components/audit/review-notice";
import { disagreementLinks } from "#lib/disagreements/article-links";
import { can } from "#lib/domain/accounts/access";
import { citedTrails, unansweredQuestions, unusedTrails } from "#lib/domain/article/trail";
import { bindingReviewers, followSentence, loadAudit } from "#lib/review/reviews";
import { Checking } from "../checking";
import { articleOrNotFound } from "../find-article";

type Props = { params: Promise<{ id: string }>; searchParams: Promise<{ sentence?: string | string[] }> };

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  await requireAccess("read");
  return { title: `Audit: ${(await articleOrNotFound((await params).id)).title}` };
}

export default async function AuditPage({ params, searchParams }: Props): Promise<ReactNode> {
  const member = await requireAccess("read");
  const article = await articleOrNotFound((await params).id);
  const { sentence } = await searchParams;
  const { id, number, heldBack } = article;
  const at = { articleId: id, revision: number };
  const audit = { ...(await loadAudit(article)), disagreements: await disagreementLinks(article) };
  const unused = unusedTrails(article);
  const gaps = unansweredQuestions(article.research);
  const writes = can(member, "write");
  const leftOut = [
    { ...HELD_BACK, count: heldBack.length },
    { ...UNUSED, count: unused.length },
    { ...GAPS, count: gaps.length },
  ].flatMap(({ anchor, label, count }) => (count > 0 ? [{ anchor, label: `${label} · ${count}` }] : []));

  return (
    <Desk
      articleId={id}
      path={`/articles/${id}/audit`}
      revision={number}
      lang={article.brief.language ?? undefined}
      member={member}
      audit={audit}
      binding={await bindingReviewers(id, member)}
      subject={{ trails: citedTrails(article) }}
      linkedId={sentence === undefined ? null : await followSentence(article, String(sentence))}
      actions={{
        decide: act("review.decide", at, "decision"),
        comment: act("review.comment", at, "sentenceId", "text"),
        acceptSupported: act("review.acceptSupported", at),
        suggestWording: act("mending.suggestWording", at, "wording"),
        returnForChanges: act("review.returnForChanges", at, "form"),
        signOff: act("review.signOff", at),
        setName: act("team.setLocalName", {}, "form"),
        sendForReview: writes ? act("review.send", at, "form") : null,
        writer: writes
          ? {
              reword: act("mending.reword", at, "wording"),
              applySuggestion: act("mending.applySuggestion", at, "commentId"),
              holdBack: act("mending.holdBack", at, "sentenceId"),
              updateResearch: act("staleness.update", at),
            }
          : null,
      }}
      contents={
        <>
          <Contents sections={article.sections} />
          <ContentsList title="Left out" entries={leftOut} />
        </>
      }
      head={
        <>
          <ArticleTitle>{article.title}</ArticleTitle>
          <ReviewNotice audit={audit} />
          <Warnings warnings={article.warnings} />
        </>
      }
      checking={<Checking article={article} />}
    >
      <HeldBackList heldBack={heldBack} restore={writes ? act("mending.restore", at, "index", "text") : null} />
      <UnusedFacts trails={unused} />
      <Gaps articleId={id} questions={gaps} />
      <ReviewLog csvHref={`/articles/${id}/audit/csv`} audit={audit} />
    </Desk>
  );
}
