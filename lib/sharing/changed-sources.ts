import { versionsOf } from "#db/library/documents";
import { passagesOfDocument } from "#db/library/passages";
import { type Article, evidenceOf } from "#lib/domain/article/article";
import { citationNumbers } from "#lib/domain/article/body";
import { readUnits, sourceChange } from "#lib/domain/review/stale";

/** Anyone with a link can ask again and again. Versions never change, so neither does the answer for two of them. */
const compared = new Map<string, boolean>();
const MOST_REMEMBERED = 10_000;

/**
 * Whether words that this revision quotes have changed in their source. `staleSentences` tells of the latest revision
 * only, and a link shows an older one just when the research has been updated and not yet signed.
 */
export async function restsOnChangedSource(article: Article): Promise<boolean> {
  const evidence = evidenceOf(article.research);
  const cited = [...citationNumbers(article.sections).keys()].flatMap((factId) => evidence.get(factId) ?? []);
  for (const [id, quotes] of Map.groupBy(cited, ({ passage }) => passage.document.id)) {
    const document = quotes[0]?.passage.document;
    if (!document || document.source === "imported") continue;
    const versions = await versionsOf(document.collectionId, document.origin);
    if (!versions.some(({ current }) => current)) return true;
    const pages = versions.filter(({ source }) => source !== "imported");
    const newest = pages.reduce((a, b) => (b.version > a.version ? b : a));
    if (newest.id === id) continue;

    const key = `${article.id}/${article.number}/${id}/${newest.id}`;
    if (!compared.has(key)) {
      const [before, after] = [readUnits(await passagesOfDocument(id)), readUnits(await passagesOfDocument(newest.id))];
      if (compared.size >= MOST_REMEMBERED) compared.clear();
      compared.set(
        key,
        quotes.some((quote) => sourceChange(quote, before, after) !== null),
      );
    }
    if (compared.get(key)) return true;
  }
  return false;
}
