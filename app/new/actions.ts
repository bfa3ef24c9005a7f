"use server";

import { withAccess } from "#app/access";
import { listDocuments } from "#db/library/library-overview";
import type { Outcome } from "#lib/domain/problem";
import { briefFromForm } from "#lib/domain/run/brief-form";
import { queueArticle } from "#lib/engine/queue";
import { verifyModels } from "#lib/models/chat/settings";

const MOST_MATCHES = 10;

export async function startAction(form: FormData, requestKey: string): Promise<Outcome<string>> {
  return withAccess("write", async ({ name }) => {
    const brief = briefFromForm(form);
    if (brief.writer === "model") await verifyModels();
    return (await queueArticle(brief, { author: name, requestKey })).id;
  });
}

export async function findDocumentsAction(
  collectionIds: string[],
  search: string,
): Promise<Outcome<{ origin: string; title: string }[]>> {
  return withAccess("write", async () => {
    const lists = collectionIds.map((collectionId) =>
      listDocuments({ collectionId, removed: false, name: search.trim() }, 0, MOST_MATCHES),
    );
    return (await Promise.all(lists)).flat().map(({ origin, title }) => ({ origin, title }));
  });
}
