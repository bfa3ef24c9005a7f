import { eq } from "drizzle-orm";
import { db, transaction } from "#db/client";
import { articles, findings } from "#db/schema/articles";
import type { Finding } from "#lib/domain/checking/verdict";

/** Stores a sentence's finding in place of any earlier one. For an article that was deleted meanwhile it does nothing. */
export async function saveFinding(articleId: string, sentenceId: string, finding: Finding): Promise<void> {
  transaction(() => {
    if (!db().select({ id: articles.id }).from(articles).where(eq(articles.id, articleId)).get()) return;
    db()
      .insert(findings)
      .values({ articleId, sentenceId, finding })
      .onConflictDoUpdate({ target: [findings.articleId, findings.sentenceId], set: { finding } })
      .run();
  });
}
