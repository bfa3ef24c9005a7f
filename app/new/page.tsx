import type { Metadata } from "next";
import type { ReactNode } from "react";
import { requireAccess } from "#app/access";
import { act } from "#app/act";
import { KeptBrief } from "#components/brief/kept-brief";
import { SampleOffer } from "#components/home/sample-offer";
import { Page, PageHeader } from "#components/ui/layout/page";
import { Notice } from "#components/ui/notice";
import { collectionSummaries } from "#db/library/library-overview";
import { findRun, listRuns } from "#db/runs/runs";
import type { Brief } from "#lib/domain/run/brief";
import { blankBrief } from "#lib/domain/run/brief-form";
import { runStatusSchema } from "#lib/domain/run/run";
import { webSourcesConfigured } from "#lib/http/web-settings";
import { SAMPLE_COLLECTION, SAMPLE_TOPICS } from "#lib/library/sample";
import { configuredModels } from "#lib/models/chat/settings";
import { SampleTopic } from "../home/samples";
import { startingPoint } from "./starting-point";

export const metadata: Metadata = { title: "New article" };

type Props = { searchParams: Promise<Partial<Record<"from" | "collection" | "answer" | "gap", string>>> };

/** The collections of the last run, or else the first one. The sample is ticked only while there is no other. */
async function likelyCollections(collections: { id: string; name: string }[]): Promise<string[]> {
  const own = collections.filter(({ name }) => name !== SAMPLE_COLLECTION);
  const ids = (own.length ? own : collections).map(({ id }) => id);
  const [last] = await listRuns(runStatusSchema.options, 1);
  const recent = ids.filter((id) => last?.brief.collectionIds.includes(id));
  return recent.length ? recent : ids.slice(0, 1);
}

export default async function NewArticlePage({ searchParams }: Props): Promise<ReactNode> {
  await requireAccess("write");
  const { from, collection, answer, gap } = await searchParams;
  const start = await startingPoint({ collection, answer, gap });
  const earlier = from ? (await findRun(String(from)))?.brief : undefined;
  const collections = (await collectionSummaries()).filter(({ documents }) => documents > 0);
  const models = await configuredModels();
  const { web } = await webSourcesConfigured();

  const wanted = earlier ?? {
    ...blankBrief(),
    writer: models ? "model" : "quoting",
    collectionIds: collection ? [String(collection)] : await likelyCollections(collections),
    ...start?.brief,
  };
  const initial: Brief = {
    ...wanted,
    writer: models ? wanted.writer : "quoting",
    collectionIds: wanted.collectionIds.filter((id) => collections.some((known) => known.id === id)),
    web: wanted.web && web !== null,
  };
  const origin = String(from ?? answer ?? gap ?? "");
  const lost = [
    from && !earlier && "The earlier run has been deleted, so this brief starts empty.",
    (answer || gap) && !start && "That question has been answered or deleted, so this brief starts empty.",
    initial.writer !== wanted.writer && "No model is connected now, so the quoting writer is chosen.",
    initial.collectionIds.length < wanted.collectionIds.length && "One of the collections is now empty or deleted.",
    initial.web !== wanted.web && "No web search service is set up now.",
  ].filter(Boolean);

  return (
    <Page>
      <PageHeader
        title="New article"
        description={earlier && "From an earlier brief. The earlier article stays as it is."}
      />
      <div className="space-y-3.5">
        {lost.length > 0 && <Notice tone="warn">{lost.join(" ")}</Notice>}
        {start?.isGap && (
          <Notice>
            The collection does not answer this yet, and an article says only what its sources do. Add an expert’s
            answers to the library first, or choose more sources below.
          </Notice>
        )}
        {!collections.length && !earlier && (
          <SampleOffer>
            {SAMPLE_TOPICS.map((topic) => (
              <SampleTopic key={topic} topic={topic} />
            ))}
          </SampleOffer>
        )}
        <KeptBrief
          from={origin}
          key={origin}
          initial={initial}
          models={models}
          choices={{ collections, web, findDocuments: act("library.findDocuments", {}, "collectionIds", "name") }}
          start={act("runs.start", {}, "fields", "requestKey")}
        />
      </div>
    </Page>
  );
}
