import { setImmediate } from "node:timers/promises";
import { latestRevision } from "#db/articles";
import { passagesOfDocument } from "#db/passages";
import { findRevision } from "#db/revisions";
import { type OutdatedCitation, outdatedCitations, saveComparisons } from "#db/staleness";
import { claimsOf } from "#lib/domain/body";
import { readUnits, type StaleSentence, sourceChange } from "#lib/domain/stale";

/** The citations whose words have changed. Each is compared once with each new version. */
async function changedCitations(articleId?: string): Promise<OutdatedCitation[]> {
  const outdated = await outdatedCitations(articleId);
  const pending = outdated.filter(({ comparedWith, newDocumentId }) => comparedWith !== newDocumentId);
  for (const [documentId, cited] of Map.groupBy(pending, (citation) => citation.documentId)) {
    const comparedWith = cited[0]?.newDocumentId ?? "";
    const passages = await passagesOfDocument(documentId);
    const [before, after] = [readUnits(passages), readUnits(await passagesOfDocument(comparedWith))];
    for (const citation of cited) {
      // A page may ask for this, and other requests must not wait for a whole handbook's update.
      await setImmediate();
      const passage = passages.find(({ id }) => id === citation.fact.passageId);
      if (passage) citation.change = sourceChange({ fact: citation.fact, passage }, before, after);
    }
    await saveComparisons(cited.map(({ fact, change }) => ({ factId: fact.id, comparedWith, change })));
  }
  return outdated.filter(({ change }) => change !== null);
}

/** The articles, not archived, in which some sentence rests on words that have changed. */
export async function staleArticleIds(): Promise<string[]> {
  return [...new Set((await changedCitations()).map(({ articleId }) => articleId))];
}

/** An entry for each citation whose source has changed, in reading order: of one article, or of all not archived. */
export async function staleSentences(onlyArticleId?: string): Promise<StaleSentence[]> {
  const stale: StaleSentence[] = [];
  for (const [articleId, cited] of Map.groupBy(await changedCitations(onlyArticleId), (one) => one.articleId)) {
    const revision = await findRevision(articleId, (await latestRevision(articleId)) ?? 0);
    for (const { sentence } of claimsOf(revision?.sections ?? [])) {
      for (const { fact, change, origin, title, documentId, newDocumentId } of cited) {
        if (!change || !sentence.factIds.includes(fact.id)) continue;
        const source = { origin, title, documentId, newDocumentId: newDocumentId || null };
        stale.push({
          articleId,
          sentenceId: sentence.id,
          sentence: sentence.text,
          factId: fact.id,
          ...source,
          ...change,
        });
      }
    }
  }
  return stale;
}
