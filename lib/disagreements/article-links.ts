import { settlementsOf } from "#db/disagreements/settlements";
import { type Article, evidenceOf } from "#lib/domain/article/article";
import { claimsOf } from "#lib/domain/article/body";
import type { OtherPassage } from "#lib/domain/checking/verdict";
import type { EntryLink } from "#lib/domain/disagreements/entry";
import { type Evidence, unitsOf } from "#lib/domain/run/research";
import { pairReader } from "./list";

async function linkFor(cited: Evidence, other: OtherPassage): Promise<EntryLink | null> {
  const { id: passageId, document } = cited.passage;
  if (!document.collectionId) return null;
  const read = pairReader(document.collectionId, await settlementsOf(document.collectionId));
  for (const { start } of unitsOf(cited)) {
    const pair = await read({ places: [{ passageId, start }, other], strength: 0 });
    if (!pair) continue;
    const { id, quotes, settlement } = pair;
    const winner = quotes[settlement?.right === "first" ? 0 : 1];
    const side = cited.fact.quote.includes(winner.fact.quote) ? "cited" : "other";
    return {
      href: `/library/${document.collectionId}/disagreements?id=${id}`,
      settlement: settlement && { ...settlement, right: settlement.right === "both" ? "both" : side },
    };
  }
  return null;
}

/** By sentence id: where to settle what an article's check found its sources to disagree on, and how that was done. */
export async function disagreementLinks(article: Article): Promise<Record<string, EntryLink>> {
  const evidence = evidenceOf(article.research);
  const links: Record<string, EntryLink> = {};
  for (const { sentence } of claimsOf(article.sections)) {
    const other = article.findings[sentence.id]?.others.find(({ kind }) => kind === "conflict");
    for (const cited of sentence.factIds.flatMap((id) => evidence.get(id) ?? [])) {
      const link = other && (await linkFor(cited, other));
      if (link) links[sentence.id] ??= link;
    }
  }
  return links;
}
