import { z } from "zod";
import { loadArticle } from "#db/articles/articles";
import { revisionNumberSchema } from "#lib/domain/article/article";
import { referenceStyleSchema } from "#lib/export/cited-text";
import { exportArticle, exportFormatSchema } from "#lib/export/export-article";
import { articleJson } from "#lib/export/json";
import { generatorSchema, type Site } from "#lib/publish/site";
import { auditCsv } from "#lib/review/csv";
import { flag, ofArticle, operation } from "./operation";

const which = { ...ofArticle, revision: revisionNumberSchema };

export const json = operation("read", which, ({ articleId, revision }) => articleJson(articleId, revision));

export const file = operation(
  "read",
  {
    ...which,
    format: exportFormatSchema.default("md"),
    citations: flag.default(true),
    references: referenceStyleSchema.default("full"),
  },
  ({ articleId, ...options }) => exportArticle(articleId, options),
);

/** A page for a docs site, and its citations. It writes nothing. */
export const page = operation(
  "read",
  {
    ...which,
    for: generatorSchema.default("markdown"),
    /** The page's path in the site, from which its links start. */
    to: z.string().max(250).optional(),
    links: flag.default(false),
    /** In place of those three, from a caller that can look at the site. */
    site: z.custom<Site>((value) => typeof (value as Site | null)?.has === "function").optional(),
  },
  async ({ articleId, revision, site, to, links, for: generator }) => {
    // Loaded on demand: they bring in the readers and the checker, which an export should not wait for.
    const [{ publication }, { siteUnseen }] = await Promise.all([
      import("#lib/publish/publication"),
      import("#lib/publish/download"),
    ]);
    const article = await loadArticle(articleId, revision);
    return publication(article, site ?? (await siteUnseen(article, generator, to, links)));
  },
);

export const audit = operation("read", ofArticle, async ({ articleId }) => {
  const article = await loadArticle(articleId);
  return { name: `audit-${article.id}-revision-${article.number}.csv`, content: await auditCsv(article) };
});
