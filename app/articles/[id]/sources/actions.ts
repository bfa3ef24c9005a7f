"use server";

import { withAccess } from "#app/access";
import type { Outcome } from "#lib/domain/problem";
import { queueTask } from "#lib/engine/queue";
import { addOffer } from "#lib/staleness/new-facts";

export async function fetchAgain(articleId: string): Promise<Outcome> {
  return withAccess("write", async ({ name }) => {
    await queueTask(articleId, { kind: "refetch" }, { author: name });
  });
}

export async function addNewFact(
  articleId: string,
  revision: number,
  factId: string,
  form: FormData,
): Promise<Outcome> {
  return withAccess("write", async ({ name: author }) => {
    await addOffer({ articleId, revision, factId, sectionIndex: Number(form.get("section")), author });
    await queueTask(articleId, { kind: "check" }, { author });
  });
}
