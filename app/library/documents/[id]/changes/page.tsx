import type { Metadata } from "next";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { requireAccess } from "#app/access";
import { VersionChanges } from "#components/library/version-changes";
import { ButtonLink } from "#components/ui/button";
import { Page, PageHeader } from "#components/ui/layout/page";
import { loadDocument, versionsOf } from "#db/library/documents";
import { passagesOfDocument } from "#db/library/passages";
import { changesBetween } from "#lib/library/version-changes";

export const metadata: Metadata = { title: "What changed" };

export default async function ChangesPage({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  await requireAccess("read");
  const document = (await loadDocument((await params).id)) ?? notFound();
  const versions = await versionsOf(document.collectionId, document.origin);
  const earlier = versions.find(({ version }) => version < document.version) ?? notFound();
  return (
    <Page width="narrow">
      <PageHeader
        title={document.title}
        description={`What changed from version ${earlier.version} to version ${document.version}`}
        actions={<ButtonLink href={`/library/documents/${document.id}`}>Read version {document.version}</ButtonLink>}
      />
      <VersionChanges
        changes={changesBetween(await passagesOfDocument(earlier.id), await passagesOfDocument(document.id))}
      />
    </Page>
  );
}
