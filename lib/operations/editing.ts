import { z } from "zod";
import { loadRun } from "#db/runs/runs";
import { isFinal } from "#lib/domain/run/run";
import { cancelRun, queueTask } from "#lib/engine/queue";
import * as revise from "#lib/engine/revise";
import { flag, id, ofArticle, ofRevision, operation } from "./operation";

export const save = operation("write", { ...ofArticle, edit: z.unknown() }, ({ articleId, edit }, { name }) =>
  revise.saveEdit(articleId, edit, name),
);

export const restore = operation("write", { ...ofArticle, number: z.int(), after: z.int() }, (input, { name }) =>
  revise.restoreRevision(input.articleId, input, name),
);

export const rewrite = operation(
  "write",
  { ...ofRevision, index: z.int(), instruction: z.string() },
  async ({ articleId, ...task }, { name }) =>
    (await queueTask(articleId, { kind: "rewrite", ...task }, { author: name })).id,
);

export const keepRewrite = operation("write", { runId: id, withoutOwn: flag.default(false) }, (input, { name }) =>
  revise.keepRewrite(input.runId, name, input.withoutOwn),
);

export const discardRewrite = operation("write", { runId: id }, async ({ runId }) => {
  if (!isFinal((await loadRun(runId)).status)) await cancelRun(runId);
});
