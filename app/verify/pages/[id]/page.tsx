import type { Metadata } from "next";
import { notFound } from "next/navigation";
import { cache, type ReactNode } from "react";
import { requireAccess } from "#app/access";
import { act } from "#app/act";
import { ArticleTitle } from "#components/article/article-body";
import { Contents } from "#components/article/contents";
import { Desk } from "#components/audit/desk";
import { ReviewLog } from "#components/audit/review-log";
import { ReviewNotice } from "#components/audit/review-notice";
import { Tabs } from "#components/ui/layout/tabs";
import { listVerifiedPages, nextFlaggedPage } from "#db/verification/page-list";
import { findVerifiedPage } from "#db/verification/pages";
import { can } from "#lib/domain/accounts/access";
import { pageHref } from "#lib/domain/verification/verified-page";
import { bindingReviewers, followSentence, loadAudit } from "#lib/review/reviews";
import { AboutPage } from "./about-page";

type Props = { params: Promise<{ id: string }>; searchParams: Promise<{ sentence?: string | string[] }> };

const pageOrNotFound = cache(async (id: string) => (await findVerifiedPage(id)) ?? notFound());

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  await requireAccess("read");
  return { title: `Verified: ${(await pageOrNotFound((await params).id)).title}` };
}

export default async function VerifiedPageDesk({ params, searchParams }: Props): Promise<ReactNode> {
  const member = await requireAccess("read");
  const page = await pageOrNotFound((await params).id);
  const { sentence } = await searchParams;
  const { id, number, name, evidence } = page;
  const at = { articleId: id, revision: number };
  const audit = await loadAudit(page);
  const summary = (await listVerifiedPages([id]))[0] ?? notFound();
  const next = await nextFlaggedPage(id);
  const writes = can(member, "write");
  const tabs = [
    { href: "/verify#results", label: "All pages" },
    { href: pageHref(id), label: "Audit" },
    ...(next ? [{ href: pageHref(next), label: "Next flagged page" }] : []),
  ];

  return (
    <div className="relative">
      <div className="border-b px-4 sm:px-8 print:hidden">
        <Tabs label="Verified page" tabs={tabs} />
      </div>
      <Desk
        key={id}
        articleId={id}
        path={pageHref(id)}
        revision={number}
        lang={undefined}
        member={member}
        audit={audit}
        binding={await bindingReviewers(id, member)}
        subject={{ name, evidence }}
        linkedId={sentence === undefined ? null : await followSentence(page, String(sentence))}
        actions={{
          decide: act("review.decide", at, "decision"),
          comment: act("review.comment", at, "sentenceId", "text"),
          acceptSupported: act("review.acceptSupported", at),
          suggestWording: act("mending.suggestWording", at, "wording"),
          returnForChanges: act("review.returnForChanges", at, "form"),
          signOff: act("review.signOff", at),
          setName: act("team.setLocalName", {}, "form"),
          sendForReview: writes ? act("review.send", at, "form") : null,
          writer: null,
        }}
        contents={<Contents sections={page.sections} />}
        head={
          <>
            <ArticleTitle>{page.title}</ArticleTitle>
            <AboutPage page={summary} documentId={page.documentId} warnings={page.warnings} writes={writes} />
            <ReviewNotice audit={audit} />
          </>
        }
        checking={null}
      >
        <ReviewLog audit={audit} />
      </Desk>
    </div>
  );
}
