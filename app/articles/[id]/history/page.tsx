import type { Metadata } from "next";
import Form from "next/form";
import type { ReactNode } from "react";
import { requireAccess } from "#app/access";
import { act } from "#app/act";
import { ArticleBody } from "#components/article/article-body";
import { Changes } from "#components/edit/changes";
import { RevisionList } from "#components/edit/revision-list";
import { ActionButton } from "#components/ui/action-button";
import { Button, ButtonLink } from "#components/ui/button";
import { Card } from "#components/ui/card";
import { CopyButton } from "#components/ui/copy-button";
import { Select } from "#components/ui/field";
import { Page, PageHeader } from "#components/ui/layout/page";
import { loadReview } from "#db/articles/reviews";
import { findRevision, listRevisions } from "#db/articles/revisions";
import { can } from "#lib/domain/accounts/access";
import type { Revision } from "#lib/domain/article/article";
import { proseMarkdown } from "#lib/domain/prose/prose-markdown";
import { plural } from "#lib/domain/text/plural";
import { articleOrNotFound } from "../find-article";

export const metadata: Metadata = { title: "History" };

type Props = { params: Promise<{ id: string }>; searchParams: Promise<{ revision?: string; against?: string }> };

function Comparison({ one, other }: { one: Revision; other: Revision }): ReactNode {
  const [before, after] = one.number < other.number ? [one, other] : [other, one];
  return (
    <Card title={`From revision ${before.number} to ${after.number}`} className="space-y-3">
      {before.title !== after.title && (
        <p>
          The title “{before.title}” became “{after.title}”.
        </p>
      )}
      <Changes before={proseMarkdown(before.sections)} after={proseMarkdown(after.sections)} />
      {before.heldBack.length !== after.heldBack.length && (
        <p className="text-muted">
          Held back: {plural(before.heldBack.length, "sentence")} before, {after.heldBack.length} after.
        </p>
      )}
    </Card>
  );
}

export default async function HistoryPage({ params, searchParams }: Props): Promise<ReactNode> {
  const member = await requireAccess("read");
  const [{ id }, { revision, against }] = await Promise.all([params, searchParams]);
  const shown = await articleOrNotFound(id, revision);
  const { number, latestRevision } = shown;
  const revisions = await listRevisions(id);
  const others = revisions.filter((one) => one.number !== number);
  const other = await findRevision(id, others.find((one) => String(one.number) === against)?.number ?? number - 1);
  const { handovers } = await loadReview(id);
  const history = `/articles/${id}/history`;
  const permalink = `/articles/${id}?revision=${number}`;

  const actions = (
    <>
      <ButtonLink href={permalink}>Read revision {number}</ButtonLink>
      <CopyButton path={permalink}>Copy its link</CopyButton>
      <ButtonLink href={`/articles/${id}/export?revision=${number}`}>Export it</ButtonLink>
      {can(member, "write") && number < latestRevision && (
        <ActionButton
          variant="primary"
          action={act("editing.restore", { articleId: id, number, after: latestRevision })}
        >
          Restore it
        </ActionButton>
      )}
    </>
  );

  return (
    <Page width="broad">
      <PageHeader
        title={shown.title}
        description={`${plural(latestRevision, "revision")}. None ever changes: restoring one saves it again as the newest.`}
        actions={actions}
      />
      <div className="grid items-start gap-4 lg:grid-cols-[19rem_minmax(0,1fr)]">
        <RevisionList
          revisions={revisions}
          shown={number}
          signed={handovers.flatMap((move) => (move.state === "signed" ? [move.revision] : []))}
          href={(wanted) => `${history}?revision=${wanted}`}
        />
        <div className="min-w-0 space-y-3">
          {other && <Comparison one={shown} other={other} />}
          {!other && (
            <Card title="The first revision">
              <ArticleBody compact sections={shown.sections} />
            </Card>
          )}
          {others.length > 1 && (
            <Form key={number} action={history} className="flex items-end gap-2">
              <input type="hidden" name="revision" value={number} />
              <Select name="against" label={`Compare revision ${number} with`} defaultValue={other?.number}>
                {others.map((one) => (
                  <option key={one.number} value={one.number}>
                    Revision {one.number}
                  </option>
                ))}
              </Select>
              <Button type="submit">Compare</Button>
            </Form>
          )}
        </div>
      </div>
    </Page>
  );
}
