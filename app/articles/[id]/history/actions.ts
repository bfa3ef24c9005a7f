"use server";

import { redirect } from "next/navigation";
import { withAccess } from "#app/access";
import type { Outcome } from "#lib/domain/problem";
import { restoreRevision } from "#lib/engine/revise";

export async function restoreAction(articleId: string, number: number, after: number): Promise<Outcome> {
  return withAccess("write", async ({ name }) => {
    const restored = await restoreRevision(articleId, { number, after }, name);
    redirect(`/articles/${articleId}/history?revision=${restored}`);
  });
}
