import { and, desc, eq } from "drizzle-orm";
import { db } from "#db/client";
import { apiTokens, members } from "#db/schema/team";
import type { Member } from "#lib/domain/accounts/access";
import { newId } from "#lib/domain/ids";

export type ApiToken = { id: string; name: string; owner: string; createdAt: number; usedAt: number | null };

/** "Last used" need not cost a write on every request. */
const USED_AT_PRECISION_MS = 60_000;

/** An admin looks after everyone's tokens, the others after their own. */
const managedBy = ({ id, role }: Member) => (role === "admin" ? undefined : eq(apiTokens.memberId, id));

export async function saveApiToken(token: { memberId: string; name: string; secretHash: string }): Promise<void> {
  db()
    .insert(apiTokens)
    .values({ id: newId(), createdAt: Date.now(), ...token })
    .run();
}

export async function listApiTokens(member: Member): Promise<ApiToken[]> {
  const { id, name, createdAt, usedAt } = apiTokens;
  return db()
    .select({ id, name, createdAt, usedAt, owner: members.name })
    .from(apiTokens)
    .innerJoin(members, eq(members.id, apiTokens.memberId))
    .where(managedBy(member))
    .orderBy(desc(createdAt))
    .all();
}

export async function deleteApiToken(id: string, member: Member): Promise<void> {
  db()
    .delete(apiTokens)
    .where(and(eq(apiTokens.id, id), managedBy(member)))
    .run();
}

/** Whose token this is. Notes that it was used. */
export async function apiTokenOwner(secretHash: string): Promise<Member | null> {
  const isIt = eq(apiTokens.secretHash, secretHash);
  const found = db()
    .select({ usedAt: apiTokens.usedAt, member: { id: members.id, name: members.name, role: members.role } })
    .from(apiTokens)
    .innerJoin(members, eq(members.id, apiTokens.memberId))
    .where(isIt)
    .get();
  if (found && Date.now() - (found.usedAt ?? 0) > USED_AT_PRECISION_MS) {
    db().update(apiTokens).set({ usedAt: Date.now() }).where(isIt).run();
  }
  return found?.member ?? null;
}
