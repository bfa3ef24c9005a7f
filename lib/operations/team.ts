import { deleteApiToken } from "#db/team/api-tokens";
import { deleteInvitation } from "#db/team/invitations";
import * as members from "#db/team/members";
import { createApiToken } from "#lib/accounts/api-tokens";
import { nameLocalMember } from "#lib/accounts/identify";
import * as links from "#lib/accounts/invitations";
import { COMMAND_LINE, isNameless, LOCAL_MEMBER, roleSchema as role } from "#lib/domain/accounts/access";
import { nameSchema as name } from "#lib/domain/accounts/account";
import { Problem } from "#lib/domain/problem";
import { id, operation } from "./operation";

export const me = operation("read", {}, (_, member) => member);

export const invite = operation("admin", { role, name }, ({ role, name }, admin) => links.invite(role, name, admin.id));

export const withdrawInvitation = operation("admin", { id }, ({ id }) => deleteInvitation(id));

export const setRole = operation("admin", { id, role }, async ({ id, role }) =>
  members.setRole((await members.loadMember(id)).id, role),
);

export const resetPassword = operation("admin", { id }, ({ id }, admin) =>
  links.resetPassword(id, admin === COMMAND_LINE ? null : admin.id),
);

export const removeMember = operation("admin", { id }, ({ id }) => members.removeMember(id));

export const createToken = operation("read", { name }, ({ name }, member) => createApiToken(member.id, name));

export const revokeToken = operation("read", { id }, ({ id }, member) => deleteApiToken(id, member));

export const setLocalName = operation("admin", { name }, ({ name }, member) => {
  if (member.id !== LOCAL_MEMBER.id) throw new Problem("conflict", "With accounts on, your name is your account's.");
  if (isNameless({ name })) throw new Problem("invalid", "Type your own name.");
  return nameLocalMember(name);
});
