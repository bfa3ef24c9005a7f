import type { Metadata } from "next";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { requireAccess } from "#app/access";
import { act } from "#app/act";
import { ActionButton } from "#components/ui/action-button";
import { ButtonLink } from "#components/ui/button";
import { EmptyState } from "#components/ui/empty-state";
import { Page, PageHeader } from "#components/ui/layout/page";
import { lastAskedCollection } from "#db/answers/answers";
import { can } from "#lib/domain/accounts/access";
import { askableCollections } from "../ask/ask-library";

export const metadata: Metadata = { title: "Gaps" };

export default async function GapsPage(): Promise<ReactNode> {
  const member = await requireAccess("read");
  const likeliest = (await lastAskedCollection()) ?? (await askableCollections())[0]?.id;
  if (likeliest) redirect(`/gaps/${likeliest}`);
  const ways = can(member, "write") && (
    <>
      <ButtonLink href="/library">Add documents</ButtonLink>
      <ActionButton action={act("gaps.trySample", {})} pendingLabel="Adding the sample…">
        Try sample tickets
      </ActionButton>
    </>
  );
  return (
    <Page>
      <PageHeader title="Gaps" />
      <EmptyState title="The library is empty" actions={ways}>
        Gaps are the questions that your documents do not answer. Add the documents first, and then what customers
        asked.
      </EmptyState>
    </Page>
  );
}
