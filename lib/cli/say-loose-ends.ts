import { loadArticle } from "#db/articles/articles";
import { looseEndsOf, summaryOf } from "#lib/domain/article/loose-ends";
import { loadAudit } from "#lib/review/reviews";

export async function sayLooseEnds(articleId: string, revision: number | undefined): Promise<void> {
  const article = await loadArticle(articleId, revision);
  const summary = summaryOf(looseEndsOf(article, await loadAudit(article)));
  if (summary) console.error(`Still needs a person: ${summary}. The article's Export tab lists them.`);
}
