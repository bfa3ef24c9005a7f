import { loadArticle } from "#db/articles/articles";
import { loadReview } from "#db/articles/reviews";
import { findShare } from "#db/articles/shares";
import type { Article } from "#lib/domain/article/article";
import { type Disclosed, disclosedBy } from "#lib/domain/sharing/disclosed";
import { type Disclosure, type PublicArticle, publicArticle, publicStatus } from "#lib/domain/sharing/public-article";
import type { Privacy } from "#lib/domain/sharing/public-text";
import { restsOnChangedSource } from "#lib/staleness/staleness";
import { privacyOf } from "./privacy";

async function shownAs(article: Article, shown: Disclosure, privacy: Privacy): Promise<PublicArticle> {
  const status = publicStatus(article, await loadReview(article.id), await restsOnChangedSource(article));
  return publicArticle(article, status, shown, privacy);
}

/** Null for a link that was revoked or never made, and "unsigned" for one that waits for a first sign-off. */
export async function openShare(token: string): Promise<PublicArticle | "unsigned" | null> {
  const share = await findShare(token);
  if (!share) return null;
  const revision = share.revision ?? (await loadReview(share.articleId)).signOff?.revision;
  if (revision === undefined) return "unsigned";
  const article = await loadArticle(share.articleId, revision);
  return shownAs(article, share, await privacyOf(article));
}

/** What a link would show, by the very code that will show it. */
export async function previewShare(article: Article, shown: Disclosure): Promise<Disclosed & { page: PublicArticle }> {
  const privacy = await privacyOf(article);
  const page = await shownAs(article, shown, privacy);
  return { page, ...disclosedBy(page, article, privacy, shown) };
}
