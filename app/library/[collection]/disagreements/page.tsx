import type { Metadata } from "next";
import Link from "next/link";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { requireAccess } from "#app/access";
import { act } from "#app/act";
import { ComparisonNotice } from "#components/disagreements/comparison-notice";
import { EntryCard } from "#components/disagreements/entry-card";
import { ActionButton } from "#components/ui/action-button";
import { ButtonLink } from "#components/ui/button";
import { EmptyState } from "#components/ui/empty-state";
import { Page, PageHeader } from "#components/ui/layout/page";
import { Pager } from "#components/ui/layout/pager";
import { Tabs } from "#components/ui/layout/tabs";
import { loadCollection } from "#db/library/collections";
import { comparisonOf, findEntry, listEntries } from "#lib/disagreements/list";
import { type Comparison, type Entry, STATES, type State, stateOf } from "#lib/domain/disagreements/entry";
import type { Collection } from "#lib/domain/library/library";

export const metadata: Metadata = { title: "Disagreements" };

const PER_PAGE = 20;
const TABS: Record<State, { label: string; empty: string }> = {
  open: {
    label: "Open",
    empty: "Sentences on the same matter are compared. Two that share few words may still disagree.",
  },
  "to-mend": { label: "To mend", empty: "When one side is right, the other waits here until its source is mended." },
  dismissed: { label: "Dismissed", empty: "When both sides are right, they stay here until either changes." },
};

type Query = Record<string, string | string[] | undefined>;
type Props = { params: Promise<{ collection: string }>; searchParams: Promise<Query> };

const pathOf = ({ id }: Collection) => `/library/${id}/disagreements`;

function Entries({ collection, entries }: { collection: Collection; entries: Entry[] }): ReactNode {
  return (
    <ol aria-label="Disagreements" className="space-y-4">
      {entries.map((entry) => (
        <li key={entry.id}>
          <EntryCard
            entry={entry}
            href={`${pathOf(collection)}?id=${entry.id}`}
            settle={act("disagreements.settle", { collection: collection.name, id: entry.id }, "right", "note")}
            reopen={act("disagreements.reopen", { collection: collection.name, id: entry.id })}
          />
        </li>
      ))}
    </ol>
  );
}

async function OneEntry({ collection, id }: { collection: Collection; id: string }): Promise<ReactNode> {
  const entry = await findEntry(collection.id, id);
  if (entry) return <Entries collection={collection} entries={[entry]} />;
  return <EmptyState title="This disagreement is gone">One of its sentences has been changed or removed.</EmptyState>;
}

function Start({ collection, documents }: { collection: Collection } & Pick<Comparison, "documents">): ReactNode {
  if (documents < 2) return <EmptyState title="Nothing to compare yet">It takes two documents to disagree.</EmptyState>;
  const start = (
    <ActionButton variant="primary" action={act("disagreements.compare", { collection: collection.name })}>
      Compare the documents
    </ActionButton>
  );
  return (
    <EmptyState title="Not compared yet" actions={start}>
      One page says 30 days and another says 60. Stormdesk can list such places, on this machine and at no cost.
    </EmptyState>
  );
}

async function AllEntries({ collection, query }: { collection: Collection; query: Query }): Promise<ReactNode> {
  const comparison = await comparisonOf(collection.id);
  const byState = Map.groupBy(await listEntries(collection.id), stateOf);
  const state = STATES.find((one) => one === query.show) ?? "open";
  const entries = byState.get(state) ?? [];
  const pages = Math.ceil(entries.length / PER_PAGE);
  const page = Math.max(1, Math.min(Math.trunc(Number(query.page)) || 1, pages));
  const hrefOf = (shown: State) => `${pathOf(collection)}?show=${shown}`;
  const tabs = STATES.map((one) => ({
    href: hrefOf(one),
    label: TABS[one].label,
    count: byState.get(one)?.length ?? 0,
  }));
  const isDone = comparison.run?.status === "done";
  return (
    <div className="space-y-4">
      {!comparison.run && <Start collection={collection} documents={comparison.documents} />}
      <ComparisonNotice
        {...comparison}
        compare={act("disagreements.compare", { collection: collection.name })}
        stop={act("disagreements.stop", { collection: collection.name })}
      />
      {(comparison.run || byState.size > 0) && (
        <>
          <Tabs label="Disagreements" tabs={tabs} current={hrefOf(state)} />
          {entries.length > 0 ? (
            <Entries collection={collection} entries={entries.slice((page - 1) * PER_PAGE, page * PER_PAGE)} />
          ) : (
            <EmptyState
              title={state === "open" && !isDone ? "None so far" : `Nothing ${TABS[state].label.toLowerCase()}`}
            >
              {TABS[state].empty}
            </EmptyState>
          )}
        </>
      )}
      <Pager page={page} pages={pages} href={(to) => `${hrefOf(state)}&page=${to}`} />
    </div>
  );
}

export default async function DisagreementsPage({ params, searchParams }: Props): Promise<ReactNode> {
  await requireAccess("read");
  const collection = (await loadCollection((await params).collection)) ?? notFound();
  const query = await searchParams;
  return (
    <Page>
      <PageHeader
        title="Disagreements"
        description={
          <>
            Where two documents of{" "}
            <Link href={`/library/${collection.id}`} className="underline">
              {collection.name}
            </Link>{" "}
            cannot both be right{!query.id && ", worst first"}
          </>
        }
        actions={query.id && <ButtonLink href={pathOf(collection)}>All disagreements</ButtonLink>}
      />
      {query.id ? (
        <OneEntry collection={collection} id={String(query.id)} />
      ) : (
        <AllEntries collection={collection} query={query} />
      )}
    </Page>
  );
}
