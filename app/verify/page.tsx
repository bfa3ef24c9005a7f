import type { Metadata } from "next";
import Link from "next/link";
import type { ReactNode } from "react";
import { requireAccess } from "#app/access";
import { act } from "#app/act";
import { ActionButton } from "#components/ui/action-button";
import { AutoRefresh } from "#components/ui/auto-refresh";
import { ButtonLink } from "#components/ui/button";
import { Card } from "#components/ui/card";
import { EmptyState } from "#components/ui/empty-state";
import { Page, PageHeader } from "#components/ui/layout/page";
import { DismissalsButton } from "#components/verify/dismissals-button";
import { VerifyForm } from "#components/verify/verify-form";
import { collectionSummaries } from "#db/library/library-overview";
import { unfinishedJobs } from "#db/verification/jobs";
import { listVerifiedPages } from "#db/verification/page-list";
import { can } from "#lib/domain/accounts/access";
import { newId } from "#lib/domain/ids";
import { isUnderway } from "#lib/domain/run/run";
import { plural } from "#lib/domain/text/plural";
import { DISMISSALS_FILE } from "#lib/verify/dismissals";
import { JobCard } from "./job-card";
import { type PresetQuery, presetOf } from "./preset";
import { Results, type ResultsQuery } from "./results";

export const metadata: Metadata = { title: "Verify pages" };

const JOBS_SHOWN = 20;

export default async function VerifyPage({
  searchParams,
}: {
  searchParams: Promise<ResultsQuery & PresetQuery>;
}): Promise<ReactNode> {
  const writes = can(await requireAccess("read"), "write");
  const query = await searchParams;
  const collections = (await collectionSummaries()).filter(({ documents }) => documents > 0);
  const [jobs, pages] = [await unfinishedJobs(JOBS_SHOWN), await listVerifiedPages()];
  const working = jobs.some(({ status }) => isUnderway(status));
  const changed = pages.filter((page) => page.changed && page.collection).length;
  const dismissed = pages.reduce((sum, page) => sum + page.dismissed, 0);
  const { scope, preset } = await presetOf(query, pages);
  const sample = writes && (
    <ActionButton action={act("verification.trySample", { requestKey: newId() })} pendingLabel="Starting…">
      Verify a sample page
    </ActionButton>
  );

  return (
    <Page>
      <PageHeader
        title="Verify pages"
        description="Check pages that anyone wrote against your sources, and read only the sentences that need a person."
      />
      <div className="space-y-6">
        {writes && collections.length > 0 && (
          <Card aria-label="Pages to verify">
            <VerifyForm
              key={scope}
              {...{ collections, scope, preset }}
              findDocuments={act("verification.documents", {}, "collection", "name")}
            />
          </Card>
        )}
        {jobs.map((job) => (
          <JobCard key={job.id} job={job} writes={writes} linked />
        ))}
        {working && <AutoRefresh seconds={3} />}
        {pages.length > 0 ? (
          <section aria-labelledby="verified">
            <div className="flex flex-wrap items-center gap-2">
              <h2 id="verified" className="me-auto font-semibold font-serif text-xl">
                Verified pages
              </h2>
              {dismissed > 0 && <DismissalsButton count={dismissed} file={DISMISSALS_FILE} />}
              {writes && changed > 0 && !working && (
                <ActionButton size="small" variant="primary" action={act("verification.again", {})}>
                  Verify {plural(changed, "outdated page")} again
                </ActionButton>
              )}
            </div>
            <Results path="/verify" pages={pages} query={query} first="all" />
          </section>
        ) : collections.length === 0 ? (
          <EmptyState
            title="There are no sources to verify against"
            actions={
              writes && (
                <>
                  <ButtonLink href="/library" variant="primary">
                    Add sources
                  </ButtonLink>
                  {sample}
                </>
              )
            }
          >
            Each sentence of a page is compared with the documents of a collection.
          </EmptyState>
        ) : (
          jobs.length === 0 && (
            <EmptyState title="No page has been verified yet" actions={sample}>
              {writes ? "Verified pages" : "Pages that a writer verifies"} are listed here with their open flags,
              contradictions first.
            </EmptyState>
          )
        )}
        {collections.length > 0 && (
          <p className="text-muted">
            The sources may disagree among themselves. See where, in{" "}
            {collections.map(({ id, name }, at) => (
              <span key={id}>
                {at > 0 && ", "}
                <Link href={`/library/${id}/disagreements`} prefetch={false} className="link">
                  <bdi>{name}</bdi>
                </Link>
              </span>
            ))}
            .
          </p>
        )}
      </div>
    </Page>
  );
}
