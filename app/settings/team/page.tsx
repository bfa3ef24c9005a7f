import type { Metadata } from "next";
import type { ReactNode } from "react";
import { requireAccess } from "#app/access";
import { act } from "#app/act";
import { MemberRow } from "#components/team/member-row";
import { SecretForm } from "#components/team/secret-form";
import { ActionButton } from "#components/ui/action-button";
import { SubmitButton } from "#components/ui/action-form";
import { Card } from "#components/ui/card";
import { Select, TextField } from "#components/ui/field";
import { Time } from "#components/ui/time";
import { listInvitations } from "#db/team/invitations";
import { listMembers } from "#db/team/members";
import { ACCOUNT_LIMITS, ROLE_DUTIES } from "#lib/domain/accounts/account";
import { site } from "#lib/server/site";
import { AccountsOff } from "../accounts-off";

export const metadata: Metadata = { title: "Team" };

export default async function TeamPage(): Promise<ReactNode> {
  const admin = await requireAccess("admin");
  if (!site().accounts) return <AccountsOff>nobody has to sign in</AccountsOff>;
  const [members, invitations] = await Promise.all([listMembers(), listInvitations()]);
  return (
    <div className="grid gap-5">
      <Card title="Invite someone">
        <SecretForm
          action={act("team.invite", {}, "form")}
          madeTitle={`This link works once, within ${ACCOUNT_LIMITS.invitationDays} days`}
        >
          <TextField
            label="Who it is for"
            name="name"
            maxLength={ACCOUNT_LIMITS.name}
            required
            className="flex-1 basis-48"
          />
          <Select label="Role" name="role" defaultValue="writer">
            {Object.keys(ROLE_DUTIES).map((role) => (
              <option key={role}>{role}</option>
            ))}
          </Select>
          <SubmitButton>Make a link</SubmitButton>
        </SecretForm>
        <ul className="mt-3 text-muted text-xs">
          {Object.entries(ROLE_DUTIES).map(([role, duties]) => (
            <li key={role}>
              <b className="font-medium capitalize">{role}</b>: {duties}.
            </li>
          ))}
        </ul>
      </Card>
      <Card title="Members">
        <ul aria-label="Members" className="divide-y">
          {members.map((member) => (
            <MemberRow
              key={member.id}
              member={member}
              isYou={member.id === admin.id}
              setRole={act("team.setRole", { id: member.id }, "role")}
              resetPassword={act("team.resetPassword", { id: member.id })}
              remove={act("team.removeMember", { id: member.id })}
            />
          ))}
        </ul>
      </Card>
      {invitations.length > 0 && (
        <Card title="Links not yet used">
          <ul className="grid gap-3">
            {invitations.map(({ id, note, role, expiresAt }) => (
              <li key={id} className="flex flex-wrap items-center gap-3">
                <p className="min-w-0 flex-1">
                  <bdi className="font-medium">{note}</bdi>
                  <span className="block text-muted text-xs">
                    As {role}, until <Time at={expiresAt} />
                  </span>
                </p>
                <ActionButton action={act("team.withdrawInvitation", { id })}>Withdraw</ActionButton>
              </li>
            ))}
          </ul>
        </Card>
      )}
    </div>
  );
}
