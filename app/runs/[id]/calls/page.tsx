import type { Metadata } from "next";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { requireAccess } from "#app/access";
import { CallList } from "#components/cost/call-list";
import { CostSummary } from "#components/cost/cost-summary";
import { CostTable } from "#components/cost/cost-table";
import { AutoRefresh } from "#components/ui/auto-refresh";
import { ButtonLink } from "#components/ui/button";
import { Card } from "#components/ui/card";
import { EmptyState } from "#components/ui/empty-state";
import { Page, PageHeader } from "#components/ui/layout/page";
import { listCalls } from "#db/runs/calls";
import { findRun, runsOfArticle } from "#db/runs/runs";
import { runCost } from "#lib/models/chat/run-cost";

export const metadata: Metadata = { title: "Model calls" };

export default async function CallsPage({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  await requireAccess("read");
  const run = (await findRun((await params).id)) ?? notFound();
  const [cost, calls] = [await runCost(run), await listCalls([run.id])];
  const others = (await runsOfArticle(run.articleId)).filter(
    ({ id, task }) => id !== run.id && task.kind !== "article",
  );
  const later = await listCalls(others.map(({ id }) => id));
  const quoting = run.brief.writer !== "model";

  return (
    <Page>
      {(run.status === "running" || run.status === "queued") && <AutoRefresh />}
      <PageHeader
        title="Model calls"
        description={<span dir="auto">{run.brief.topic}</span>}
        actions={<ButtonLink href={`/runs/${run.id}`}>Back to the run</ButtonLink>}
      />
      {calls.length === 0 ? (
        <EmptyState title={quoting ? "This run uses no language model" : "No call has been made yet"}>
          {quoting && "The quoting writer selects the sources’ own sentences, and costs nothing."}
        </EmptyState>
      ) : (
        <div className="grid grid-cols-1 gap-4">
          <Card title="Cost">
            <div className="grid items-start gap-x-8 gap-y-4 md:grid-cols-[12rem_1fr]">
              <CostSummary cost={cost} />
              <CostTable estimate={cost.estimate?.stages ?? null} spent={cost.spent} />
            </div>
          </Card>
          <CallList calls={calls} />
        </div>
      )}
      {later.length > 0 && (
        <section className="mt-8">
          <h2 className="mb-3 font-semibold font-serif text-xl">Questions and rewrites that people asked for</h2>
          <CallList calls={later} />
        </section>
      )}
    </Page>
  );
}
