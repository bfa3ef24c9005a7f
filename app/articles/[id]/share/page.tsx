import type { Metadata } from "next";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { requireAccess } from "#app/access";
import { act } from "#app/act";
import { UnsavedNotice } from "#components/edit/unsaved-notice";
import { DisclosurePreview } from "#components/share/disclosure-preview";
import { type ShareChoice, ShareForm } from "#components/share/share-form";
import { ActionButton } from "#components/ui/action-button";
import { buttonClass } from "#components/ui/button";
import { Card } from "#components/ui/card";
import { CopyButton } from "#components/ui/copy-button";
import { Page } from "#components/ui/layout/page";
import { Notice } from "#components/ui/notice";
import { Time } from "#components/ui/time";
import { loadArticle } from "#db/articles/articles";
import { loadSignOff } from "#db/articles/reviews";
import { listRevisions } from "#db/articles/revisions";
import { listShares, type Share } from "#db/articles/shares";
import { can } from "#lib/domain/accounts/access";
import { site } from "#lib/server/site";
import { previewShare } from "#lib/sharing/open-share";

export const metadata: Metadata = { title: "Share" };

function SharedLink({ share, canRevoke }: { share: Share; canRevoke: boolean }): ReactNode {
  const { token, revision, showQuotes, showResearch, sharedBy, createdAt } = share;
  const address = `${site().publicUrl ?? ""}/s/${token}`;
  return (
    <li className="flex flex-wrap items-center gap-2 py-3 first:pt-0 last:pb-0">
      <p className="min-w-0 flex-1 basis-64">
        <span className="font-medium">{revision === null ? "The latest signed revision" : `Revision ${revision}`}</span>
        <span className="block text-muted text-xs">
          Private quotes {showQuotes ? "shown" : "left out"}, research {showResearch ? "shown" : "left out"}. Shared by{" "}
          <bdi>{sharedBy}</bdi>, <Time at={createdAt} />.
        </span>
      </p>
      <a href={address} className={buttonClass()}>
        Open
      </a>
      <CopyButton path={address}>Copy public link</CopyButton>
      {canRevoke && (
        <ActionButton
          variant="danger"
          action={act("articles.revokeShare", { token })}
          confirm={{ title: "Revoke this link?", body: "It stops working now, for good.", label: "Revoke the link" }}
        >
          Revoke
        </ActionButton>
      )}
    </li>
  );
}

async function Preview({
  id,
  choice,
  signed,
}: {
  id: string;
  choice: ShareChoice;
  signed?: number;
}): Promise<ReactNode> {
  const { revision, quotes, research } = choice;
  const follows = revision === "signed";
  const article = await loadArticle(id, follows ? signed : Number(revision));
  const preview = await previewShare(article, { showQuotes: quotes, showResearch: research });
  const href = `/preview/${id}?revision=${article.number}&quotes=${quotes}&research=${research}`;
  return <DisclosurePreview {...preview} {...{ href, follows }} />;
}

type Props = { params: Promise<{ id: string }>; searchParams: Promise<Partial<Record<keyof ShareChoice, string>>> };

export default async function SharePage({ params, searchParams }: Props): Promise<ReactNode> {
  const canShare = can(await requireAccess("read"), "write");
  const { id } = await params;
  const [revisions, shares, signOff] = await Promise.all([listRevisions(id), listShares(id), loadSignOff(id)]);
  const numbers = revisions.map(({ number }) => number).sort((a, b) => b - a);
  if (numbers.length === 0) notFound();
  const { revision, quotes, research } = await searchParams;
  const offered = ["signed", ...numbers.map(String)];
  const choice = {
    revision: offered.find((one) => one === revision) ?? (signOff ? "signed" : String(numbers[0])),
    quotes: quotes !== undefined,
    research: research !== undefined,
  };
  return (
    <Page width="narrow">
      <h1 className="font-semibold font-serif text-2xl">Share</h1>
      <p className="mt-1 mb-5 text-muted">Anyone who has a public link can read the article, without an account.</p>
      <div className="grid gap-5">
        {!site().accounts && (
          <Notice>
            Only this machine can reach Stormdesk, so a link works for others once it runs on a server. Until then,
            export the article.
          </Notice>
        )}
        <UnsavedNotice articleId={id}>A public link shows only what has been saved.</UnsavedNotice>
        {canShare && (
          <Card title="New public link">
            <ShareForm
              choice={choice}
              revisions={numbers}
              signed={signOff?.revision}
              share={act("articles.share", { articleId: id }, "form")}
            >
              <Preview id={id} choice={choice} signed={signOff?.revision} />
            </ShareForm>
          </Card>
        )}
        <Card title="Public links">
          {shares.length === 0 && <p className="text-muted">None.{!canShare && " A writer can make one."}</p>}
          <ul className="divide-y">
            {shares.map((share) => (
              <SharedLink key={share.token} share={share} canRevoke={canShare} />
            ))}
          </ul>
        </Card>
      </div>
    </Page>
  );
}
