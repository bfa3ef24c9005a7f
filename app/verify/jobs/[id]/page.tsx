import type { Metadata } from "next";
import { notFound, redirect } from "next/navigation";
import type { ReactNode } from "react";
import { requireAccess } from "#app/access";
import { AutoRefresh } from "#components/ui/auto-refresh";
import { ButtonLink } from "#components/ui/button";
import { Page, PageHeader } from "#components/ui/layout/page";
import { Notice } from "#components/ui/notice";
import { Time } from "#components/ui/time";
import { findJob } from "#db/verification/jobs";
import { can } from "#lib/domain/accounts/access";
import { isUnderway } from "#lib/domain/run/run";
import { plural } from "#lib/domain/text/plural";
import { jobHref } from "#lib/domain/verification/job";
import { pageHref } from "#lib/domain/verification/verified-page";
import { resultsOfJob } from "#lib/verify/jobs/results";
import { JobCard } from "../../job-card";
import { Results, type ResultsQuery } from "../../results";

type Props = { params: Promise<{ id: string }>; searchParams: Promise<ResultsQuery> };

export const metadata: Metadata = { title: "Verification" };

export default async function JobPage({ params, searchParams }: Props): Promise<ReactNode> {
  const member = await requireAccess("read");
  const job = (await findJob((await params).id)) ?? notFound();
  const { pages, failures } = await resultsOfJob(job.id);
  const done = job.status === "done";
  if (done && job.total === 1 && pages[0]) redirect(pageHref(pages[0].id));
  return (
    <Page>
      <PageHeader
        title={`${done ? "Verification of" : "Verifying"} ${job.title}`}
        description={
          <>
            Started by <bdi>{job.author}</bdi>, <Time at={job.createdAt} />.{" "}
            {done ? job.message : isUnderway(job.status) && "It goes on if you leave this page."}
          </>
        }
        actions={<ButtonLink href="/verify">All verified pages</ButtonLink>}
      />
      <div className="space-y-6">
        {!done && <JobCard job={job} writes={can(member, "write")} />}
        {isUnderway(job.status) && <AutoRefresh seconds={job.total === 1 ? 1 : 3} />}
        {failures.length > 0 && (
          <Notice tone="bad" title={`${plural(failures.length, "page")} could not be verified`}>
            <ul>
              {failures.map(({ name, error }) => (
                <li key={name} className="py-0.5">
                  <bdi className="font-medium">{name}</bdi>: {error}
                </li>
              ))}
            </ul>
          </Notice>
        )}
        {pages.length > 0 && (
          <Results path={jobHref(job.id)} pages={pages} query={await searchParams} first="contradictions" />
        )}
      </div>
    </Page>
  );
}
