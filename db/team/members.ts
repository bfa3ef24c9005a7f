import { and, eq, ne } from "drizzle-orm";
import { db, transaction } from "#db/client";
import { settings } from "#db/schema/settings";
import { invitations, members } from "#db/schema/team";
import type { Role } from "#lib/domain/accounts/access";
import type { Account } from "#lib/domain/accounts/account";
import { Problem } from "#lib/domain/problem";

const accountColumns = { id: members.id, name: members.name, email: members.email, role: members.role };

export async function listMembers(): Promise<Account[]> {
  return db().select(accountColumns).from(members).orderBy(members.name).all();
}

export async function loadMember(id: string): Promise<Account> {
  const member = db().select(accountColumns).from(members).where(eq(members.id, id)).get();
  if (!member) throw new Problem("not-found", "That member has been removed.");
  return member;
}

function requireOtherAdmin(id: string): void {
  const other = db()
    .select()
    .from(members)
    .where(and(eq(members.role, "admin"), ne(members.id, id)))
    .get();
  if (!other) throw new Problem("conflict", "A team needs an admin. Make someone else an admin first.");
}

export async function setRole(id: string, role: Role): Promise<void> {
  transaction(() => {
    if (role !== "admin") {
      requireOtherAdmin(id);
      // Or a former admin could come back through a link made earlier.
      db().delete(invitations).where(eq(invitations.invitedBy, id)).run();
    }
    db().update(members).set({ role, updatedAt: new Date() }).where(eq(members.id, id)).run();
  });
}

/** Their sessions, tokens and open invitations go with them. Their work stays, under their name. */
export async function removeMember(id: string): Promise<void> {
  transaction(() => {
    requireOtherAdmin(id);
    db().delete(members).where(eq(members.id, id)).run();
  });
}

/** The key that signs session cookies: the first one ever offered. */
export async function sessionKey(offered: string): Promise<string> {
  db().insert(settings).values({ subject: "session-key", value: offered }).onConflictDoNothing().run();
  return String(db().select().from(settings).where(eq(settings.subject, "session-key")).get()?.value);
}
