import { and, eq, gt, isNull, lte, or } from "drizzle-orm";
import { db, transaction } from "#db/client";
import { apiTokens, credentials, invitations, members, sessions } from "#db/schema/team";
import { LOCAL_MEMBER } from "#lib/domain/accounts/access";
import { newId } from "#lib/domain/ids";
import { Problem } from "#lib/domain/problem";

export type Invitation = typeof invitations.$inferSelect;

const isOpen = () => gt(invitations.expiresAt, Date.now());

function signOutEverywhere(memberId: string): void {
  db().delete(sessions).where(eq(sessions.userId, memberId)).run();
  db().delete(credentials).where(eq(credentials.userId, memberId)).run();
  db().delete(apiTokens).where(eq(apiTokens.memberId, memberId)).run();
  const theirs = or(eq(invitations.memberId, memberId), eq(invitations.invitedBy, memberId));
  db().delete(invitations).where(theirs).run();
}

/** A reset also ends everything that the old password may have let in. A first admin's link replaces the last one. */
export async function saveInvitation(invitation: Omit<Invitation, "id">): Promise<void> {
  transaction(() => {
    db().delete(invitations).where(lte(invitations.expiresAt, Date.now())).run();
    if (invitation.memberId) signOutEverywhere(invitation.memberId);
    else if (!invitation.invitedBy) {
      const firstAdmin = and(isNull(invitations.invitedBy), isNull(invitations.memberId));
      db().delete(invitations).where(firstAdmin).run();
    }
    db()
      .insert(invitations)
      .values({ id: newId(), ...invitation })
      .run();
  });
}

export async function listInvitations(): Promise<Omit<Invitation, "secretHash">[]> {
  const rows = db().select().from(invitations).where(isOpen()).orderBy(invitations.expiresAt).all();
  return rows.map(({ secretHash: _, ...invitation }) => invitation);
}

export async function findInvitation(secretHash: string): Promise<Invitation | undefined> {
  return db()
    .select()
    .from(invitations)
    .where(and(eq(invitations.secretHash, secretHash), isOpen()))
    .get();
}

export async function deleteInvitation(id: string): Promise<void> {
  db().delete(invitations).where(eq(invitations.id, id)).run();
}

function addMember({ role }: Invitation, name: string, email: string): string {
  const others = db().select().from(members).all();
  if (others.some((other) => other.email === email)) {
    throw new Problem("conflict", "That address already has an account. Sign in, or ask an admin for a reset.");
  }
  // A sign-off shows the name alone.
  if (
    [LOCAL_MEMBER, ...others].some((other) => other.name.localeCompare(name, "en", { sensitivity: "accent" }) === 0)
  ) {
    throw new Problem("conflict", "Somebody here already goes by that name. Add an initial or a surname.");
  }
  const id = newId();
  db().insert(members).values({ id, name, email, role, createdAt: new Date(), updatedAt: new Date() }).run();
  return id;
}

export const SPENT_INVITATION = "This link has been used, withdrawn, or has expired. Ask an admin for a new one.";

/** Spends the link and makes the account together, so that of two people who open one link only one gets in. */
export async function redeemInvitation(
  id: string,
  { name, email, passwordHash }: { name: string; email: string; passwordHash: string },
): Promise<void> {
  transaction(() => {
    const invitation = db()
      .delete(invitations)
      .where(and(eq(invitations.id, id), isOpen()))
      .returning()
      .get();
    if (!invitation) throw new Problem("not-found", SPENT_INVITATION);
    const userId = invitation.memberId ?? addMember(invitation, name, email);
    const times = { createdAt: new Date(), updatedAt: new Date() };
    db()
      .insert(credentials)
      .values({ id: newId(), userId, accountId: userId, providerId: "credential", password: passwordHash, ...times })
      .run();
  });
}
