import type { Metadata } from "next";
import Link from "next/link";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { requireAccess } from "#app/access";
import { act } from "#app/act";
import { AnswerBody } from "#components/ask/answer-body";
import { ActionButton } from "#components/ui/action-button";
import { ButtonLink } from "#components/ui/button";
import { Eyebrow } from "#components/ui/card";
import { CopyButton } from "#components/ui/copy-button";
import { Page, PageHeader } from "#components/ui/layout/page";
import { Notice } from "#components/ui/notice";
import { Time } from "#components/ui/time";
import { findAnswer, standingOf } from "#db/answers/answers";
import { loadCollection } from "#db/library/collections";
import { loadPassages } from "#db/library/passages";
import { can } from "#lib/domain/accounts/access";
import { answerWithSources, quotationsIn, type StoredAnswer } from "#lib/domain/ask/stored-answer";
import { AskLibrary } from "../../ask/ask-library";

type Props = { params: Promise<{ id: string }> };

const DELETING = {
  title: "Delete this question?",
  body: "The question and its answer are deleted for good, and the link stops working.",
  label: "Delete the question",
};

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  await requireAccess("read");
  return { title: (await findAnswer((await params).id))?.question };
}

function whyOutOfDate({ content, changed }: StoredAnswer): string | null {
  if (!content) return "A document that this answer cited has been removed, and the answer with it.";
  return changed.length ? "A document that is quoted here has changed since." : null;
}

export default async function AnswerPage({ params }: Props): Promise<ReactNode> {
  const member = await requireAccess("read");
  const stored = (await findAnswer((await params).id)) ?? notFound();
  const { id, question, author, createdAt, content } = stored;
  const collection = (await loadCollection(stored.collectionId)) ?? notFound();
  const passages = await loadPassages(content ? quotationsIn(content).map(({ passageId }) => passageId) : []);
  const { isGap, newerId } = await standingOf(stored);
  const outOfDate = whyOutOfDate(stored);
  const link = (href: string, text: string) => (
    <Link prefetch={false} href={href} className="link">
      <bdi>{text}</bdi>
    </Link>
  );
  const byline = (
    <>
      {link(`/library/${collection.id}`, collection.name)} ·{" "}
      {author && (
        <>
          <bdi>{author}</bdi> ·{" "}
        </>
      )}
      <Time at={createdAt} />
      {content?.runId && <> · {link(`/runs/${content.runId}/calls`, "model calls")}</>}
    </>
  );

  return (
    <Page width="narrow">
      <PageHeader title={question} description={byline} />
      <div className="space-y-3.5">
        {outOfDate && <Notice tone="warn">{outOfDate} Ask again below.</Notice>}
        {newerId && <Notice>This question has {link(`/answers/${newerId}`, "a newer answer")}.</Notice>}
        {content && <AnswerBody answer={content} passages={passages} />}
        {isGap && (
          <p className="text-muted">
            This question is one of {link(`/gaps/${collection.id}`, "the collection’s gaps")}.
          </p>
        )}
        <div className="flex flex-wrap gap-2 print:hidden">
          {content?.answered && <CopyButton text={answerWithSources(content)}>Copy the answer</CopyButton>}
          <CopyButton path={`/answers/${id}`}>Copy the link</CopyButton>
          {can(member, "write") && <ButtonLink href={`/new?answer=${id}`}>Start an article</ButtonLink>}
          {content?.answered && !isGap && (
            <ActionButton variant="quiet" action={act("answers.reject", { answerId: id })}>
              This does not answer it
            </ActionButton>
          )}
          {can(member, "write") && (
            <ActionButton variant="quiet" action={act("answers.remove", { answerId: id })} confirm={DELETING}>
              Delete
            </ActionButton>
          )}
        </div>
      </div>
      <section className="mt-8 border-t pt-5 print:hidden">
        <Eyebrow as="h2" className="mb-2">
          {outOfDate ? "Ask again" : "Ask another question"}
        </Eyebrow>
        <AskLibrary member={member} collections={[collection]} again={outOfDate ? question : undefined} />
      </section>
    </Page>
  );
}
