import type { Metadata } from "next";
import Link from "next/link";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { requireAccess } from "#app/access";
import { act } from "#app/act";
import { LearningCurve } from "#components/search/learning-curve";
import { ActionButton } from "#components/ui/action-button";
import { AutoRefresh } from "#components/ui/auto-refresh";
import { ButtonLink } from "#components/ui/button";
import { Card } from "#components/ui/card";
import { Page, PageHeader } from "#components/ui/layout/page";
import { ProgressBar } from "#components/ui/loading";
import { Notice } from "#components/ui/notice";
import { loadCollection } from "#db/library/collections";
import { type Expander, loadExpander } from "#db/search/expanders";
import { can } from "#lib/domain/accounts/access";
import { isTraining } from "#lib/domain/search/expander";
import { configuredCheckpoint } from "#lib/search/expansion/checkpoint";

export const metadata: Metadata = { title: "Query expansion" };

const TONES = { kept: "good", discarded: "warn", failed: "bad", cancelled: "info" } as const;
const REMOVAL = {
  title: "Remove the policy?",
  body: "Searches in this collection will use only the query’s own words until you train again.",
  label: "Remove",
};

function inUse(expander: Expander | null): string {
  const checkpoint = configuredCheckpoint();
  if (checkpoint)
    return `Keywords come from ${checkpoint.model}, which the operator has set. A trained policy is not used meanwhile.`;
  if (!expander?.policy) return "No policy is in use, so no keywords are added.";
  return expander.policy.helpsExpert
    ? "A policy is in use, in the expert’s search too. Runs show its keywords beside each query."
    : "A policy is in use for expanded search. The expert does without it, since it added nothing to search by meaning.";
}

function Training({ expander: { status, report } }: { expander: Expander }): ReactNode {
  return (
    <Card title="Latest training">
      <div className="space-y-4">
        {status === "queued" || status === "running" ? (
          <div className="space-y-2">
            <p role="status" className="text-sm">
              {report.message}
            </p>
            <ProgressBar label="Training" value={report.progress} max={1} />
            <AutoRefresh seconds={1} />
          </div>
        ) : (
          <Notice tone={TONES[status]} role="status">
            {report.message}
          </Notice>
        )}
        {report.baseline !== null && report.curve.length > 0 && (
          <LearningCurve curve={report.curve} baseline={report.baseline} />
        )}
      </div>
    </Card>
  );
}

export default async function ExpanderPage({
  params,
}: {
  params: Promise<{ collection: string }>;
}): Promise<ReactNode> {
  const member = await requireAccess("read");
  const { id, name } = (await loadCollection((await params).collection)) ?? notFound();
  const expander = await loadExpander(id);
  const [mayWrite, training] = [can(member, "write"), isTraining(expander?.status)];
  return (
    <Page>
      <PageHeader
        title="Query expansion"
        description={
          <>
            For{" "}
            <Link href={`/library/${id}`} className="underline">
              {name}
            </Link>
          </>
        }
      />
      <div className="space-y-4">
        <Card title="Expander">
          <div className="max-w-2xl space-y-3 text-sm">
            <p>
              A question says “money back” and the handbook says “refund”. A collection can teach itself which keywords
              find its passages, from its own titles, headings and sentences and from past interview questions. It takes
              a few minutes, on this machine, and runs go on meanwhile.
            </p>
            <p className="font-medium">{inUse(expander)}</p>
            <div className="flex flex-wrap items-center gap-2">
              {mayWrite && training && (
                <ActionButton action={act("search.stopTraining", { collectionId: id })}>Stop training</ActionButton>
              )}
              {mayWrite && !training && (
                <ActionButton variant="primary" action={act("search.train", { collectionId: id })}>
                  {expander?.policy ? "Train again" : "Train the expander"}
                </ActionButton>
              )}
              {expander?.policy && (
                <ButtonLink href={`/library/${id}/search?explain=on`}>See what it adds to a query</ButtonLink>
              )}
              {mayWrite && !training && expander?.policy && (
                <ActionButton
                  variant="quiet"
                  confirm={REMOVAL}
                  action={act("search.forgetTraining", { collectionId: id })}
                >
                  Remove the policy
                </ActionButton>
              )}
            </div>
          </div>
        </Card>
        {expander && <Training expander={expander} />}
      </div>
    </Page>
  );
}
