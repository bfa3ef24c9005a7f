import type { Metadata } from "next";
import Link from "next/link";
import { notFound } from "next/navigation";
import { type ReactNode, Suspense } from "react";
import { requireAccess } from "#app/access";
import { act } from "#app/act";
import { BeamView } from "#components/search/beam-view";
import { HitList } from "#components/search/hit-list";
import { Keywords } from "#components/search/keywords";
import { SearchForm } from "#components/search/search-form";
import { ButtonLink } from "#components/ui/button";
import { Card } from "#components/ui/card";
import { EmptyState } from "#components/ui/empty-state";
import { Page, PageHeader } from "#components/ui/layout/page";
import { Loading } from "#components/ui/loading";
import { Notice } from "#components/ui/notice";
import { loadCollection } from "#db/library/collections";
import { loadExpander } from "#db/search/expanders";
import { isProblem } from "#lib/domain/problem";
import { configuredCheckpoint } from "#lib/search/expansion/checkpoint";
import { compareExpansion } from "#lib/search/expansion/explain";
import { relevantHits } from "#lib/search/relevant-hits";
import type { SearchHit } from "#lib/search/search";
import { searchStatus } from "#lib/search/status";

export const metadata: Metadata = { title: "Search" };

type Props = {
  params: Promise<{ collection: string }>;
  searchParams: Promise<Record<string, string | string[] | undefined>>;
};
type Asked = { collectionId: string; query: string };

const passagesOf = (hits: SearchHit[]) => hits.map(({ passage }) => passage);

async function results({ collectionId, query }: Asked): Promise<ReactNode> {
  const hits = await relevantHits([collectionId], query, 20);
  if (!hits.length) return <EmptyState title="Nothing found">Try other words, or another collection.</EmptyState>;
  return (
    <Card title="Best passages first">
      <HitList label="Results" passages={passagesOf(hits)} marked={query} />
    </Card>
  );
}

async function explanation({ collectionId, query }: Asked): Promise<ReactNode> {
  const trained = Boolean((await loadExpander(collectionId))?.policy);
  if (!trained && !configuredCheckpoint()) {
    return (
      <>
        <EmptyState
          title="This collection has no expander yet"
          actions={<ButtonLink href={`/library/${collectionId}/expander`}>Go to query expansion</ButtonLink>}
        >
          Once one is trained, this view shows the keywords that it adds and what they change.
        </EmptyState>
        {await results({ collectionId, query })}
      </>
    );
  }
  const { plain, expanded, keywords } = await compareExpansion(collectionId, query, 10);
  const marked = [query, ...keywords.map(({ word }) => word)].join(" ");
  return (
    <>
      {keywords.length > 0 && (
        <Card title="Keywords">
          <Keywords keywords={keywords} />
        </Card>
      )}
      {keywords.length > 0 && trained && (
        <Card title="Beam search">
          <BeamView traceBeam={act("search.beam", { collectionId, query })} />
        </Card>
      )}
      <div className="grid items-start gap-4 md:grid-cols-2">
        <Card title="Without expansion">
          <HitList label="Without expansion" passages={passagesOf(plain)} marked={query} />
        </Card>
        <Card title="With expansion">
          <HitList
            label="With expansion"
            passages={passagesOf(expanded)}
            marked={marked}
            before={plain.map(({ passage }) => passage.id)}
          />
        </Card>
      </div>
    </>
  );
}

async function Answer({ explain, ...asked }: Asked & { explain: boolean }): Promise<ReactNode> {
  try {
    return await (explain ? explanation : results)(asked);
  } catch (error) {
    if (!isProblem(error)) throw error;
    return (
      <Notice tone="bad" role="alert" title="The search failed">
        {error.message}
      </Notice>
    );
  }
}

export default async function SearchPage({ params, searchParams }: Props): Promise<ReactNode> {
  await requireAccess("read");
  const collection = (await loadCollection((await params).collection)) ?? notFound();
  const { q, explain } = await searchParams;
  const asked = { collectionId: collection.id, query: [q].flat()[0]?.trim() ?? "", explain: explain !== undefined };
  const status = await searchStatus([collection.id]);
  return (
    <Page>
      <PageHeader
        title="Search"
        description={
          <>
            In{" "}
            <Link href={`/library/${collection.id}`} className="underline">
              {collection.name}
            </Link>
            , ranked as the expert ranks it.
          </>
        }
      />
      <div className="space-y-4">
        <SearchForm {...asked} />
        {status.message && <Notice tone={status.state === "words-only" ? "warn" : "info"}>{status.message}</Notice>}
        {asked.query ? (
          <Suspense key={`${asked.explain}/${asked.query}`} fallback={<Loading>Searching…</Loading>}>
            <Answer {...asked} />
          </Suspense>
        ) : (
          <EmptyState title="What would the expert find?">
            Ask in your own words, or paste an exact name from the documents.
          </EmptyState>
        )}
      </div>
    </Page>
  );
}
