import { loadArticle } from "#db/articles/articles";
import { revisionNumberSchema } from "#lib/domain/article/article";
import { referenceStyleSchema } from "#lib/export/cited-text";
import { exportArticle, exportFormatSchema } from "#lib/export/export-article";
import { articleJson } from "#lib/export/json";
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

export const audit = operation("read", ofArticle, async ({ articleId }) => {
  const article = await loadArticle(articleId);
  return { name: `audit-${article.id}-revision-${article.number}.csv`, content: await auditCsv(article) };
});
