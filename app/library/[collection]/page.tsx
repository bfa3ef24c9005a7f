import type { Metadata } from "next";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { requireAccess } from "#app/access";
import { act } from "#app/act";
import { CollectionSettings } from "#components/library/collection-forms";
import { DocumentTable } from "#components/library/document-table";
import { NameFilter } from "#components/library/name-filter";
import { SearchBox } from "#components/library/search-box";
import { SearchProgress } from "#components/library/search-progress";
import { ConnectSource } from "#components/library/sources/source-forms";
import { Uploader } from "#components/library/upload/uploader";
import { ButtonLink } from "#components/ui/button";
import { EmptyState } from "#components/ui/empty-state";
import { Page, PageHeader } from "#components/ui/layout/page";
import { Pager } from "#components/ui/layout/pager";
import { Tabs } from "#components/ui/layout/tabs";
import { loadCollection } from "#db/library/collections";
import { countDocuments, listDocuments } from "#db/library/library-overview";
import { can } from "#lib/domain/accounts/access";
import { plural } from "#lib/domain/text/plural";
import { searchStatus } from "#lib/search/status";
import { AskLibrary } from "../../ask/ask-library";
import { ConnectedSources } from "./connected-sources";

const PER_PAGE = 50;

type Props = {
  params: Promise<{ collection: string }>;
  searchParams: Promise<Record<string, string | string[] | undefined>>;
};

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  await requireAccess("read");
  return { title: (await loadCollection((await params).collection))?.name };
}

export default async function CollectionPage({ params, searchParams }: Props): Promise<ReactNode> {
  const member = await requireAccess("read");
  const collection = (await loadCollection((await params).collection)) ?? notFound();
  const { id } = collection;
  const query = await searchParams;
  const filter = { collectionId: id, removed: query.show === "removed", name: String(query.name ?? "").trim() };
  const [held, removed, matching, status] = await Promise.all([
    countDocuments({ collectionId: id, removed: false }),
    countDocuments({ collectionId: id, removed: true }),
    countDocuments(filter),
    searchStatus([id]),
  ]);
  const pages = Math.ceil(matching / PER_PAGE);
  const page = Math.max(1, Math.min(Math.trunc(Number(query.page)) || 1, pages));
  const documents = await listDocuments(filter, (page - 1) * PER_PAGE, PER_PAGE);
  const here = `/library/${id}`;
  const tabs = [
    { href: here, label: "Documents", count: held },
    ...(removed > 0 || filter.removed ? [{ href: `${here}?show=removed`, label: "Removed", count: removed }] : []),
  ];
  const kept: Record<string, string> = filter.removed ? { show: "removed" } : {};

  return (
    <Page>
      <PageHeader
        title={collection.name}
        description={`${plural(held, "document")}${collection.baseUrl ? `, published at ${collection.baseUrl}` : ""}`}
        actions={
          <>
            {held > 1 && <ButtonLink href={`${here}/disagreements`}>Disagreements</ButtonLink>}
            {held > 0 && <ButtonLink href={`${here}/expander`}>Query expansion</ButtonLink>}
            {can(member, "write") && (
              <ConnectSource
                connect={act("sources.connect", { collectionId: id }, "form")}
                isAdmin={can(member, "admin")}
              />
            )}
            {can(member, "write") && (
              <CollectionSettings
                collection={collection}
                save={act("library.updateCollection", { collectionId: id }, "form")}
                remove={can(member, "admin") ? act("library.deleteCollection", { collectionId: id }) : undefined}
              />
            )}
          </>
        }
      />
      {held > 0 && (
        <div className="grid gap-x-5 gap-y-2 md:grid-cols-[3fr_2fr] md:*:first:mb-4">
          <AskLibrary member={member} collections={[collection]} />
          <SearchBox action={`${here}/search`} />
        </div>
      )}
      {can(member, "write") && (
        <Uploader
          collectionId={id}
          isEmpty={held === 0}
          addUrl={act("library.addPage", { collectionId: id }, "form")}
          compare={act("library.compareFolder", { collectionId: id }, "name", "found")}
          remove={act("library.removeDocuments", { collectionId: id, byHand: false }, "ids")}
        />
      )}
      <ConnectedSources collectionId={id} member={member} />
      <SearchProgress {...status} />
      {held + removed > 0 && (
        <div className="mb-3 flex flex-wrap items-center justify-between gap-x-6 gap-y-2">
          <Tabs label="Documents" tabs={tabs} current={tabs[Number(filter.removed)]?.href} />
          <NameFilter action={here} name={filter.name} kept={kept} />
        </div>
      )}
      {documents.length > 0 && <DocumentTable documents={documents} />}
      {documents.length === 0 && (held + removed > 0 || !can(member, "write")) && (
        <EmptyState title={filter.name ? `No title or path has “${filter.name}”` : "No documents here"}>
          {filter.name && "To look inside the documents, use the search box above."}
        </EmptyState>
      )}
      <Pager
        page={page}
        pages={pages}
        href={(to) => `${here}?${new URLSearchParams({ ...kept, name: filter.name, page: String(to) })}`}
      />
    </Page>
  );
}
