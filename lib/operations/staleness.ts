import { z } from "zod";
import { loadArticle } from "#db/articles/articles";
import { queueTask } from "#lib/engine/queue";
import { addOffer } from "#lib/staleness/new-facts";
import { staleSentences } from "#lib/staleness/staleness";
import { id, ofArticle, ofRevision, operation } from "./operation";

/** Waits for the models, which a page does not. */
export const list = operation("read", { articleId: id.optional() }, ({ articleId }) =>
  staleSentences(articleId, { judge: true }),
);

export const fetchAgain = operation("write", ofArticle, async ({ articleId }, { name }) => {
  await queueTask(articleId, { kind: "refetch" }, { author: name });
});

/** Gives the id of the run that does it. */
export const update = operation("write", ofArticle, async ({ articleId }, { name }) => {
  await loadArticle(articleId);
  return (await queueTask(articleId, { kind: "refresh" }, { author: name })).id;
});

export const addFact = operation(
  "write",
  { ...ofRevision, factId: id, section: z.coerce.number() },
  async ({ section, ...offer }, { name: author }) => {
    await addOffer({ ...offer, sectionIndex: section, author });
    await queueTask(offer.articleId, { kind: "check" }, { author });
  },
);
