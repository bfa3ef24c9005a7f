import type { Metadata } from "next";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { requireAccess } from "#app/access";
import { ButtonLink } from "#components/ui/button";
import { EmptyState } from "#components/ui/empty-state";
import { Page, PageHeader } from "#components/ui/layout/page";
import { documentAtPath } from "#db/library/linked-document";

export const metadata: Metadata = { title: "Linked page" };

type Props = { searchParams: Promise<{ path?: string | string[] }> };

/** Where a source's link within its own site leads, while its collection has no public address. */
export default async function LinkedPage({ searchParams }: Props): Promise<ReactNode> {
  await requireAccess("read");
  const path = String((await searchParams).path ?? "");
  const id = await documentAtPath(path);
  if (id) redirect(`/library/documents/${id}`);
  return (
    <Page width="narrow">
      <PageHeader title="Linked page" />
      <EmptyState
        title="The library does not have this page"
        actions={<ButtonLink href="/library">Open the library</ButtonLink>}
      >
        The source links to <code className="wrap-anywhere">{path}</code> on its own site. Add that page, or give the
        collection a public base address, so that the links of new articles lead to the site.
      </EmptyState>
    </Page>
  );
}
