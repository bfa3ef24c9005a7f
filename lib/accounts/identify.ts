import { z } from "zod";
import { readSettings, saveSettings } from "#db/settings";
import { apiTokenOwner } from "#db/team/api-tokens";
import { LOCAL_MEMBER, type Member } from "#lib/domain/accounts/access";
import { site } from "#lib/server/site";
import { hashOf } from "./secret";

const localSchema = z.object({ name: z.string().default(LOCAL_MEMBER.name) });

/** Names the one person of an app that has no accounts. */
export const nameLocalMember = (name: string): Promise<void> => saveSettings("local-member", { name });

/** Whose browser sent a request, if anyone's. */
export async function identify(headers: Headers): Promise<Member | null> {
  if (!site().accounts) return { ...LOCAL_MEMBER, ...(await readSettings("local-member", localSchema)) };
  // One person on a laptop never loads the accounts library.
  const { sessionMember } = await import("./sessions");
  return sessionMember(headers);
}

/** Routes take an API token as well. Pages and actions do not, so a token can make no member and no other token. */
export async function identifyScript(headers: Headers): Promise<Member | null> {
  const token = /^Bearer +(\S+)$/i.exec(headers.get("authorization") ?? "")?.[1];
  return token && site().accounts ? apiTokenOwner(hashOf(token)) : identify(headers);
}
