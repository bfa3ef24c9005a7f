import { LOCAL_MEMBER, type Member } from "#lib/domain/access";
import { site } from "#lib/server/site";

/** Who sent a request, if anyone known. */
export async function identify(_headers: Headers): Promise<Member | null> {
  return site().accounts ? null : LOCAL_MEMBER;
}
