import { latestRevision } from "#db/articles/articles";
import { findRevision } from "#db/articles/revisions";
import { articlesWithChangedCitations, changedCitations, changedFacts } from "#db/articles/staleness";
import { citationNumbers, claimsOf, type Section } from "#lib/domain/article/body";
import type { StaleSentence } from "#lib/domain/review/stale";
import { type CompareOptions, compareWithNewest } from "./comparisons";

/** The articles, not archived, in which some sentence rests on words that have changed. */
export async function staleArticleIds(): Promise<string[]> {
  await compareWithNewest();
  return articlesWithChangedCitations();
}

const citedIn = (sections: Section[]) => [...citationNumbers(sections).keys()];
const latestSections = async (id: string) => (await findRevision(id, (await latestRevision(id)) ?? 0))?.sections ?? [];

/** Those of the facts whose words no longer stand as they were quoted. */
export async function changedAmong(factIds: string[]): Promise<Set<string>> {
  await compareWithNewest(factIds);
  return new Set(await changedFacts(factIds));
}

/** For any revision: a public link shows an older one when the research has been updated and not yet signed. */
export async function restsOnChangedSource({ sections }: { sections: Section[] }): Promise<boolean> {
  return (await changedAmong(citedIn(sections))).size > 0;
}

/** An entry for each citation whose source has changed, in reading order: of one article, or of all not archived. */
export async function staleSentences(onlyArticleId?: string, options?: CompareOptions): Promise<StaleSentence[]> {
  await compareWithNewest(onlyArticleId ? citedIn(await latestSections(onlyArticleId)) : undefined, options);
  const stale: StaleSentence[] = [];
  for (const [articleId, cited] of Map.groupBy(await changedCitations(onlyArticleId), (one) => one.articleId)) {
    for (const { sentence } of claimsOf(await latestSections(articleId))) {
      for (const { factId, change, origin, title, documentId, newDocumentId } of cited) {
        if (!sentence.factIds.includes(factId)) continue;
        const source = { origin, title, documentId, newDocumentId: newDocumentId || null };
        stale.push({
          articleId,
          sentenceId: sentence.id,
          sentence: sentence.text,
          factId,
          ...source,
          ...change,
        });
      }
    }
  }
  return stale;
}
