"use server";

import { withAccess } from "#app/access";
import { archiveArticle, deleteArticle, latestRevision } from "#db/articles/articles";
import { type Outcome, Problem } from "#lib/domain/problem";
import { queueArticle } from "#lib/engine/queue";
import { addSample } from "#lib/library/sample";

/** Always with the quoting writer: one click must not spend money. */
export async function trySampleAction(topic: string, requestKey: string): Promise<Outcome<string>> {
  return withAccess("write", async ({ name }) => {
    const brief = { topic, writer: "quoting", collectionIds: [await addSample()] };
    return (await queueArticle(brief, { author: name, requestKey })).id;
  });
}

export async function archiveAction(articleId: string, archived: boolean): Promise<Outcome> {
  return withAccess("write", () => archiveArticle(articleId, archived));
}

export async function deleteAction(articleId: string): Promise<Outcome> {
  return withAccess("write", () => deleteArticle(articleId));
}

export async function discardRunAction(articleId: string): Promise<Outcome> {
  return withAccess("write", async () => {
    if (await latestRevision(articleId))
      throw new Problem("conflict", "This run has written an article. Delete the article, and the run goes with it.");
    await deleteArticle(articleId);
  });
}
