import type { Metadata } from "next";
import type { ReactNode } from "react";
import { requireAccess } from "#app/access";
import { act } from "#app/act";
import { changePasswordAction } from "#app/sign-in/actions";
import { NewPassword } from "#components/team/new-password";
import { ActionForm, SubmitButton } from "#components/ui/action-form";
import { Card } from "#components/ui/card";
import { TextField } from "#components/ui/field";
import { Notice } from "#components/ui/notice";
import { loadMember } from "#db/team/members";
import { isNameless } from "#lib/domain/accounts/access";
import { site } from "#lib/server/site";
import { AccountsOff } from "../accounts-off";

export const metadata: Metadata = { title: "Your account" };

export default async function AccountPage({
  searchParams,
}: {
  searchParams: Promise<{ changed?: string }>;
}): Promise<ReactNode> {
  const member = await requireAccess("read");
  if (!site().accounts) {
    return (
      <div className="space-y-6">
        <Card title="Your name">
          <ActionForm action={act("team.setLocalName", {}, "form")} success="Saved." className="grid max-w-sm gap-4">
            <TextField
              label="Name"
              name="name"
              hint="Your revisions, notes and sign-offs carry it from now on."
              autoComplete="name"
              required
              defaultValue={isNameless(member) ? "" : member.name}
            />
            <SubmitButton className="w-fit">Save the name</SubmitButton>
          </ActionForm>
        </Card>
        <AccountsOff>you need no password</AccountsOff>
      </div>
    );
  }
  const { name, email, role } = await loadMember(member.id);
  const { changed } = await searchParams;
  return (
    <Card title="Your account">
      <p className="mb-4">
        <bdi className="font-medium">{name}</bdi>
        <span className="block text-muted">
          {email}, {role}
        </span>
      </p>
      <ActionForm key={changed} action={changePasswordAction} className="grid max-w-sm gap-4">
        <TextField label="Current password" name="current" type="password" autoComplete="current-password" required />
        <NewPassword label="New password" />
        <SubmitButton className="w-fit">Change the password</SubmitButton>
      </ActionForm>
      {changed && (
        <Notice tone="good" role="status" className="mt-4">
          The password is changed, and your other browsers are signed out.
        </Notice>
      )}
    </Card>
  );
}
