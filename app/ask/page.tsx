import type { Metadata } from "next";
import type { ReactNode } from "react";
import { requireAccess } from "#app/access";
import { act } from "#app/act";
import { Row, Rows } from "#components/home/rows";
import { ActionButton } from "#components/ui/action-button";
import { ButtonLink } from "#components/ui/button";
import { Eyebrow } from "#components/ui/card";
import { Chip } from "#components/ui/chip";
import { EmptyState } from "#components/ui/empty-state";
import { Page, PageHeader } from "#components/ui/layout/page";
import { Pager } from "#components/ui/layout/pager";
import { Time } from "#components/ui/time";
import { listAnswers } from "#db/answers/answers";
import { can } from "#lib/domain/accounts/access";
import { AskLibrary, askableCollections } from "./ask-library";

export const metadata: Metadata = { title: "Ask" };

const PER_PAGE = 20;

export default async function AskPage({
  searchParams,
}: {
  searchParams: Promise<{ page?: string }>;
}): Promise<ReactNode> {
  const member = await requireAccess("read");
  const collections = await askableCollections();
  const pages = Math.ceil((await listAnswers(0, 0)).total / PER_PAGE);
  const page = Math.max(1, Math.min(pages, Math.trunc(Number((await searchParams).page)) || 1));
  const { answers } = await listAnswers((page - 1) * PER_PAGE, PER_PAGE);
  const ways = can(member, "write") && (
    <>
      <ButtonLink href="/library">Add documents</ButtonLink>
      <ActionButton action={act("answers.trySample", {})} pendingLabel="Reading the handbook…">
        Ask the sample handbook
      </ActionButton>
    </>
  );
  return (
    <Page width="narrow">
      <PageHeader
        title="Ask"
        description="A short answer with each sentence cited, or plainly that the sources do not say."
      />
      {collections.length ? (
        <AskLibrary member={member} collections={collections} />
      ) : (
        <EmptyState title="There is nothing to ask yet" actions={ways}>
          Answers come only from the documents in the library.
        </EmptyState>
      )}
      {answers.length > 0 && (
        <section className="mt-8">
          <Eyebrow as="h2" className="mb-2">
            What the team asked
          </Eyebrow>
          <Rows label="Answers">
            {answers.map(({ id, question, author, collection, createdAt, answered }) => (
              <Row
                key={id}
                href={`/answers/${id}`}
                title={question}
                detail={
                  <>
                    <bdi>{author}</bdi> · <bdi>{collection}</bdi> · <Time at={createdAt} />
                  </>
                }
                chips={!answered && <Chip tone="warn">Not answered</Chip>}
              />
            ))}
          </Rows>
          <Pager page={page} pages={pages} href={(to) => `/ask?page=${to}`} />
        </section>
      )}
    </Page>
  );
}
