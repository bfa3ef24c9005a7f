import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Welcome } from "#components/home/welcome";
import { AutoRefresh } from "#components/ui/auto-refresh";
import { ButtonLink } from "#components/ui/button";
import { Eyebrow } from "#components/ui/card";
import { Disclosure } from "#components/ui/disclosure";
import { Page, PageHeader } from "#components/ui/layout/page";
import { latestRevision, listArticles } from "#db/articles/articles";
import { listCollections } from "#db/library/collections";
import { listRuns } from "#db/runs/runs";
import { can } from "#lib/domain/accounts/access";
import type { Run } from "#lib/domain/run/run";
import { SAMPLE_COLLECTION } from "#lib/library/sample";
import { requireAccess } from "./access";
import { AskLibrary, askableCollections } from "./ask/ask-library";
import { RunList } from "./home/run-list";
import { Samples } from "./home/samples";
import { SetupNotices } from "./home/setup-notices";
import { Shelf, type ShelfQuery } from "./home/shelf";
import Shell from "./shell";

export const metadata: Metadata = { title: "Articles · Stormdesk" };

const MOST_RUNS = 300;
const RUNS_IN_VIEW = 6;

async function fruitlessRuns(): Promise<Run[]> {
  const ended = await listRuns(["no-evidence", "cancelled"], 25);
  const revisions = await Promise.all(ended.map(({ articleId }) => latestRevision(articleId)));
  return ended.filter((_, index) => revisions[index] === null);
}

export default async function HomePage({ searchParams }: { searchParams: Promise<ShelfQuery> }): Promise<ReactNode> {
  const member = await requireAccess("read");
  const canWrite = can(member, "write");
  const working = await listRuns(["running", "queued"], MOST_RUNS);
  const unfinished = [
    ...(await listRuns(["waiting", "paused"], MOST_RUNS)),
    ...working,
    ...(await listRuns(["failed"], MOST_RUNS)),
  ];
  const fruitless = await fruitlessRuns();
  const totals = await Promise.all([false, true].map((archived) => listArticles({ archived, limit: 0 })));
  const firstStart = !unfinished.length && totals.every(({ total }) => !total);
  const noOwnSources = (await listCollections()).every(({ name }) => name === SAMPLE_COLLECTION);
  const collections = await askableCollections();
  const importLink = canWrite && <ButtonLink href="/import">Import from STORM</ButtonLink>;

  return (
    <Shell>
      <Page>
        {firstStart && <Welcome />}
        {collections.length > 0 && (
          <div className="mb-8 flex flex-wrap items-start gap-x-5 gap-y-3">
            <div className="min-w-0 flex-1 basis-120">
              <AskLibrary member={member} collections={collections} />
            </div>
            {canWrite && !noOwnSources && (
              <div className="flex gap-2 max-sm:w-full max-sm:*:flex-1">
                <ButtonLink href="/new">Write an article</ButtonLink>
                <ButtonLink href="/verify">Verify a page</ButtonLink>
              </div>
            )}
          </div>
        )}
        {!firstStart && <PageHeader title="Articles" actions={importLink} />}
        <SetupNotices admin={can(member, "admin")} />
        {working.length > 0 && <AutoRefresh />}
        {unfinished.length > 0 && (
          <section className="mb-5">
            <Eyebrow as="h2" className="mb-2">
              In progress · {unfinished.length}
            </Eyebrow>
            <RunList label="In progress" runs={unfinished.slice(0, RUNS_IN_VIEW)} canWrite={canWrite} />
            {unfinished.length > RUNS_IN_VIEW && (
              <Disclosure summary={`${unfinished.length - RUNS_IN_VIEW} more`}>
                <RunList label="More in progress" runs={unfinished.slice(RUNS_IN_VIEW)} canWrite={canWrite} />
              </Disclosure>
            )}
          </section>
        )}
        <div className="space-y-6">
          {!firstStart && (
            <div>
              <Shelf query={await searchParams} canWrite={canWrite} />
            </div>
          )}
          {canWrite && (firstStart || noOwnSources) && <Samples />}
          {fruitless.length > 0 && (
            <Disclosure summary="Recent runs that wrote nothing">
              <RunList label="Runs that wrote nothing" runs={fruitless} canWrite={canWrite} />
            </Disclosure>
          )}
          {firstStart && importLink && (
            <div className="flex flex-wrap items-center gap-3 text-muted">
              Already have an article from Stanford’s STORM to audit? {importLink}
            </div>
          )}
        </div>
      </Page>
    </Shell>
  );
}
