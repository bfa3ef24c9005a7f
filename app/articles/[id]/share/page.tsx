import type { Metadata } from "next";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { requireAccess } from "#app/access";
import { act } from "#app/act";
import { ActionButton } from "#components/ui/action-button";
import { ActionForm, SubmitButton } from "#components/ui/action-form";
import { buttonClass } from "#components/ui/button";
import { Card } from "#components/ui/card";
import { CopyButton } from "#components/ui/copy-button";
import { Checkbox, Select } from "#components/ui/field";
import { Page } from "#components/ui/layout/page";
import { Notice } from "#components/ui/notice";
import { Time } from "#components/ui/time";
import { loadSignOff } from "#db/articles/reviews";
import { listRevisions } from "#db/articles/revisions";
import { listShares, type Share } from "#db/articles/shares";
import { can } from "#lib/domain/accounts/access";
import { site } from "#lib/server/site";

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

export default async function SharePage({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  const canShare = can(await requireAccess("read"), "write");
  const { id } = await params;
  const [revisions, shares, signOff] = await Promise.all([listRevisions(id), listShares(id), loadSignOff(id)]);
  const numbers = revisions.map(({ number }) => number).sort((a, b) => b - a);
  if (numbers.length === 0) notFound();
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
        {canShare && (
          <Card title="New public link">
            <ActionForm action={act("articles.share", { articleId: id }, "form")} className="grid gap-3">
              <Select label="It shows" name="revision" defaultValue={signOff ? "signed" : numbers[0]}>
                <option value="signed">
                  The latest signed revision ({signOff ? `now ${signOff.revision}` : "none yet"})
                </option>
                {numbers.map((number) => (
                  <option key={number} value={number}>
                    Revision {number}, whatever changes later
                  </option>
                ))}
              </Select>
              <Checkbox
                name="quotes"
                label="Show quotes from private documents"
                hint="With their file names and headings. Without this, readers see only a document's title and public address. The article's own sentences are always shown, even where they repeat a source."
              />
              <Checkbox
                name="research"
                label="Show the research trail"
                hint="Each persona's questions, and the citations that they led to."
              />
              <SubmitButton className="w-fit">Make a public link</SubmitButton>
            </ActionForm>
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
