import type { Metadata } from "next";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { requireAccess } from "#app/access";
import { act } from "#app/act";
import { ActionButton } from "#components/ui/action-button";
import { AutoRefresh } from "#components/ui/auto-refresh";
import { ButtonLink, buttonClass } from "#components/ui/button";
import { Card } from "#components/ui/card";
import { Disclosure } from "#components/ui/disclosure";
import { EmptyState } from "#components/ui/empty-state";
import { Page, PageHeader } from "#components/ui/layout/page";
import { Tabs } from "#components/ui/layout/tabs";
import { Notice } from "#components/ui/notice";
import { askedQuestions } from "#db/answers/asked-questions";
import { gapRuns, lastAddition } from "#db/answers/gap-runs";
import { loadCollection } from "#db/library/collections";
import { can } from "#lib/domain/accounts/access";
import { isDue, listOf } from "#lib/domain/gaps/due";
import type { GapReport } from "#lib/domain/gaps/gap";
import { isUnderway } from "#lib/domain/run/run";
import { plural } from "#lib/domain/text/plural";
import { countsOf, gapReport } from "#lib/gaps/report";
import { askableCollections } from "../../ask/ask-library";
import { expertListHref, GapLists } from "./gap-lists";
import { GapRun } from "./gap-run";
import { QuestionFiles } from "./question-files";

export const metadata: Metadata = { title: "Gaps" };

/** How long a closed gap is announced above the lists. */
const NEWS_MS = 7 * 24 * 3600_000;

type Props = { params: Promise<{ collection: string }>; searchParams: Promise<{ show?: string; page?: string }> };

function summaryOf({ open, answered, closed }: GapReport["counts"], name: string): string {
  const checked = open + answered + closed;
  if (!checked) return `The questions that “${name}” does not answer, by subject.`;
  if (!open) return `“${name}” answers every question so far.`;
  return `“${name}” leaves ${open.toLocaleString("en")} of ${plural(checked, "question")} open. The most asked come first.`;
}

export default async function CollectionGapsPage({ params, searchParams }: Props): Promise<ReactNode> {
  const member = await requireAccess("read");
  const canWrite = can(member, "write");
  const collection = (await loadCollection((await params).collection)) ?? notFound();
  const { id, name } = collection;
  const query = await searchParams;
  const collections = await askableCollections();
  const allRuns = await gapRuns(id);
  // Its id closes the form once a file has been sent.
  const lastUpload = allRuns.find(({ task }) => task.kind === "gaps" && listOf(task));
  const runs = allRuns.filter(
    ({ status }, at) => isUnderway(status) || status === "paused" || (status === "failed" && at === 0),
  );
  const working = runs.some(({ status }) => isUnderway(status));
  const asked = await askedQuestions(id);
  const counts = countsOf(asked);
  const changedAt = await lastAddition(id);
  const isBehind = counts.outdated > 0 || asked.some((question) => isDue(question, "open", changedAt));
  const justClosed = countsOf(asked.filter(({ checkedAt }) => checkedAt > Date.now() - NEWS_MS)).closed;
  // While new questions are being answered, the groups would shift at every look.
  const report = counts.asked > 0 && !(working && counts.unchecked > 0) && (await gapReport(id));

  const check = (questions: "open" | "unchecked", label: string) =>
    canWrite && <ActionButton action={act("gaps.check", { collection: name, questions })}>{label}</ActionButton>;
  const actions = report && counts.open > 0 && (
    <>
      {!working && !isBehind && check("open", "Check again")}
      <a href={expertListHref(collection)} className={buttonClass()}>
        Download all
      </a>
    </>
  );

  return (
    <Page>
      {working && <AutoRefresh seconds={1} />}
      {collections.length > 1 && (
        <Tabs
          label="Collections"
          tabs={collections.map((one) => ({ href: `/gaps/${one.id}`, label: one.name }))}
          className="-mt-4 mb-5 border-b"
        />
      )}
      <PageHeader title="Gaps" description={summaryOf(counts, name)} actions={actions} />
      <div className="space-y-3.5">
        {runs.map((run) => (
          <GapRun key={run.id} run={run} canWrite={canWrite} />
        ))}
        {!runs.length && counts.unchecked > 0 && (
          <Notice tone="warn" actions={check("unchecked", "Go on")}>
            A cancelled run left {plural(counts.unchecked, "question")} unchecked. Going on uses no language model.
          </Notice>
        )}
        {!working && isBehind && (
          <Notice actions={check("open", "Check again")}>
            The collection has changed since its questions were checked. Checking again costs nothing.
          </Notice>
        )}
        {report && report.warnings.length > 0 && (
          <Notice tone="warn" title="Some of these may be no gaps">
            {report.warnings.join(" ")}
          </Notice>
        )}
        {justClosed > 0 && query.show !== "closed" && report && (
          <Notice
            tone="good"
            actions={
              <ButtonLink size="small" href={`/gaps/${id}?show=closed`}>
                See which
              </ButtonLink>
            }
          >
            The sources now answer {plural(justClosed, "question")} that had been open.
          </Notice>
        )}
        {canWrite && counts.asked === 0 && (
          <Card title="What did customers ask?" className="sm:p-5">
            <QuestionFiles collection={collection} />
          </Card>
        )}
        {canWrite && counts.asked > 0 && (
          <Disclosure
            key={lastUpload?.id}
            summary="Add or remove a file of questions"
            className="rounded-xl border bg-card px-4 py-1"
          >
            <QuestionFiles collection={collection} />
          </Disclosure>
        )}
        {counts.asked === 0 && (
          <EmptyState title="No questions yet">
            What people and personas ask here, and the sources do not answer, joins the list by itself.
          </EmptyState>
        )}
        {report && <GapLists collection={collection} report={report} query={query} canWrite={canWrite} />}
      </div>
    </Page>
  );
}
