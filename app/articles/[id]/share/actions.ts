"use server";

import { withAccess } from "#app/access";
import { deleteShare } from "#db/articles/shares";
import type { Outcome } from "#lib/domain/problem";
import { shareArticle } from "#lib/sharing/share";

export async function shareAction(articleId: string, form: FormData): Promise<Outcome<string>> {
  return withAccess("write", (member) => {
    const revision = form.get("revision") === "signed" ? null : Number(form.get("revision"));
    const choice = { revision, showQuotes: form.has("quotes"), showResearch: form.has("research") };
    return shareArticle(articleId, choice, member.name);
  });
}

export async function revokeShareAction(token: string): Promise<Outcome> {
  return withAccess("write", () => deleteShare(token));
}
