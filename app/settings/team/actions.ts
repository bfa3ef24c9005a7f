"use server";

import { z } from "zod";
import { withAccess } from "#app/access";
import { deleteInvitation } from "#db/team/invitations";
import { removeMember, setRole } from "#db/team/members";
import { invite, resetPassword } from "#lib/accounts/invitations";
import { type Role, roleSchema } from "#lib/domain/accounts/access";
import { nameSchema } from "#lib/domain/accounts/account";
import { type Outcome, parseInput } from "#lib/domain/problem";

export async function inviteAction(form: FormData): Promise<Outcome<string>> {
  return withAccess("admin", (admin) => {
    const { role, name } = parseInput(z.object({ role: roleSchema, name: nameSchema }), Object.fromEntries(form));
    return invite(role, name, admin.id);
  });
}

export async function withdrawInvitationAction(id: string): Promise<Outcome> {
  return withAccess("admin", () => deleteInvitation(id));
}

export async function setRoleAction(memberId: string, role: Role): Promise<Outcome> {
  return withAccess("admin", () => setRole(memberId, parseInput(roleSchema, role)));
}

export async function resetPasswordAction(memberId: string): Promise<Outcome<string>> {
  return withAccess("admin", (admin) => resetPassword(memberId, admin.id));
}

export async function removeMemberAction(memberId: string): Promise<Outcome> {
  return withAccess("admin", () => removeMember(memberId));
}
