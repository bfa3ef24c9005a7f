import { z } from "zod";
import { archiveArticle, deleteArticle, listArticles } from "#db/articles/articles";
import { deleteShare } from "#db/articles/shares";
import { importStormRun } from "#lib/import/import-run";
import { shareArticle } from "#lib/sharing/share";
import { flag, id, ofArticle, operation } from "./operation";

export const list = operation("read", { search: z.string().optional(), limit: z.int().min(1).max(100) }, listArticles);

export const archive = operation("write", { ...ofArticle, archived: flag }, (input) =>
  archiveArticle(input.articleId, input.archived),
);

export const remove = operation("write", ofArticle, ({ articleId }) => deleteArticle(articleId));

/** The caller has the article checked: in the worker, or in its own process. */
export const importStorm = operation(
  "write",
  { folder: z.string(), files: z.map(z.string(), z.instanceof(Uint8Array)) },
  (input, { name }) => importStormRun({ ...input, author: name }),
);

const shown = z.union([z.literal("signed").transform(() => null), z.coerce.number()]);
export const share = operation(
  "write",
  { ...ofArticle, revision: shown, quotes: flag.default(false), research: flag.default(false) },
  ({ articleId, revision, quotes, research }, { name }) =>
    shareArticle(articleId, { revision, showQuotes: quotes, showResearch: research }, name),
);

export const revokeShare = operation("write", { token: id }, ({ token }) => deleteShare(token));
