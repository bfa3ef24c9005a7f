import type { Metadata } from "next";
import type { ReactNode } from "react";
import { requireAccess } from "#app/access";
import { act } from "#app/act";
import { CollectionCards } from "#components/library/collection-cards";
import { NewCollection } from "#components/library/collection-forms";
import { SearchProgress } from "#components/library/search-progress";
import { ActionButton } from "#components/ui/action-button";
import { EmptyState } from "#components/ui/empty-state";
import { Page, PageHeader } from "#components/ui/layout/page";
import { collectionSummaries } from "#db/library/library-overview";
import { can } from "#lib/domain/accounts/access";
import { searchStatus } from "#lib/search/status";

export const metadata: Metadata = { title: "Library" };

export default async function LibraryPage(): Promise<ReactNode> {
  const member = await requireAccess("read");
  const [collections, status] = await Promise.all([collectionSummaries(), searchStatus()]);
  const create = can(member, "write") && <NewCollection action={act("library.createCollection", {}, "form")} />;
  const sample = (
    <ActionButton action={act("library.addSample", {})} pendingLabel="Adding…">
      Add the sample handbook
    </ActionButton>
  );
  return (
    <Page>
      <PageHeader
        title="Library"
        description="What the expert may answer from. An article can draw on one collection or several."
        actions={collections.length > 0 && create}
      />
      <SearchProgress {...status} />
      {collections.length > 0 ? (
        <CollectionCards collections={collections} />
      ) : (
        <EmptyState
          title="The library is empty"
          actions={
            create && (
              <>
                {create}
                {sample}
              </>
            )
          }
        >
          A collection holds documents that belong together, such as a handbook or a help site.{" "}
          {create ? "Make one, then drop a folder on it." : "A writer or an admin can add one."}
        </EmptyState>
      )}
    </Page>
  );
}
