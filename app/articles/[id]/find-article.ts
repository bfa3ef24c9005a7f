import { notFound } from "next/navigation";
import { cache } from "react";
import { findArticle } from "#db/articles/articles";
import type { Article } from "#lib/domain/article/article";

/** The article that an address names, read once for a page and its title. `revision` is the address's own text. */
export const articleOrNotFound = cache(async (id: string, revision?: string | string[]): Promise<Article> => {
  if (revision !== undefined && !/^\d{1,9}$/.test(String(revision))) notFound();
  return (await findArticle(id, revision === undefined ? undefined : Number(revision))) ?? notFound();
});
