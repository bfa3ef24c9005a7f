import { loadArticle } from "#db/articles/articles";
import { loadReview } from "#db/articles/reviews";
import { findShare } from "#db/articles/shares";
import { type PublicArticle, publicArticle, publicStatus } from "#lib/domain/article/public-article";
import { restsOnChangedSource } from "#lib/staleness/staleness";

/** Null for a link that was revoked or never made, and "unsigned" for one that waits for a first sign-off. */
export async function openShare(token: string): Promise<PublicArticle | "unsigned" | null> {
  const share = await findShare(token);
  if (!share) return null;
  const review = await loadReview(share.articleId);
  const revision = share.revision ?? review.signOff?.revision;
  if (revision === undefined) return "unsigned";
  const article = await loadArticle(share.articleId, revision);
  return publicArticle(article, publicStatus(article, review, await restsOnChangedSource(article)), share);
}
