import { type Invitation, saveInvitation } from "#db/team/invitations";
import { listMembers, loadMember } from "#db/team/members";
import type { Role } from "#lib/domain/accounts/access";
import { ACCOUNT_LIMITS } from "#lib/domain/accounts/account";
import { hashOf, newSecret } from "./secret";

const DAY_MS = 86_400_000;

async function linkFor(invitation: Pick<Invitation, "role" | "note" | "memberId" | "invitedBy">): Promise<string> {
  const secret = newSecret();
  const expiresAt = Date.now() + ACCOUNT_LIMITS.invitationDays * DAY_MS;
  await saveInvitation({ ...invitation, secretHash: hashOf(secret), expiresAt });
  return `/join/${secret}`;
}

/** Like the two below, it gives the path of a link that works once and cannot be shown again. */
export function invite(role: Role, note: string, invitedBy: string): Promise<string> {
  return linkFor({ role, note, invitedBy, memberId: null });
}

/** Null once anybody has an account. */
export async function firstAdminLink(): Promise<string | null> {
  if ((await listMembers()).length) return null;
  return linkFor({ role: "admin", note: "The first admin", invitedBy: null, memberId: null });
}

export async function resetPassword(memberId: string, invitedBy: string | null): Promise<string> {
  const { role, name } = await loadMember(memberId);
  return linkFor({ role, note: `New password for ${name}`, invitedBy, memberId });
}
