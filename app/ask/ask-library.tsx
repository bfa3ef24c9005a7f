import type { ReactNode } from "react";
import { AskBox } from "#components/ask/ask-box";
import { collectionSummaries } from "#db/library/library-overview";
import { can, type Member } from "#lib/domain/accounts/access";
import type { CollectionSummary } from "#lib/domain/library/library";
import { SAMPLE_COLLECTION } from "#lib/library/sample";
import { configuredModels } from "#lib/models/chat/settings";

/** Those with documents. The sample comes last. */
export async function askableCollections(): Promise<CollectionSummary[]> {
  const filled = (await collectionSummaries()).filter(({ documents }) => documents > 0);
  return filled.sort((a, b) => Number(a.name === SAMPLE_COLLECTION) - Number(b.name === SAMPLE_COLLECTION));
}

export async function modelFor(member: Member): Promise<string | null> {
  return (can(member, "write") && (await configuredModels().catch(() => null))?.fast.model) || null;
}

type Props = { member: Member; collections: { name: string }[]; again?: string };

export async function AskLibrary({ member, collections, again }: Props): Promise<ReactNode> {
  return <AskBox collections={collections.map(({ name }) => name)} model={await modelFor(member)} again={again} />;
}
