import type { Metadata } from "next";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { currentMember } from "#app/access";
import { Doorway } from "#components/team/doorway";
import { ActionForm, SubmitButton } from "#components/ui/action-form";
import { TextField } from "#components/ui/field";
import { listMembers } from "#db/team/members";
import { localPath } from "#lib/domain/accounts/account";
import { signInAction } from "./actions";

export const metadata: Metadata = { title: "Sign in" };

export default async function SignInPage({
  searchParams,
}: {
  searchParams: Promise<{ next?: string }>;
}): Promise<ReactNode> {
  const next = localPath((await searchParams).next);
  if (await currentMember()) redirect(next);
  const note = (await listMembers()).length
    ? "No account, or a forgotten password? An admin can send you a link."
    : "Nobody has an account yet. The server printed a link for the first admin when it started.";
  return (
    <Doorway title="Sign in" note={note}>
      <ActionForm action={signInAction.bind(null, next)} className="grid gap-4">
        <TextField label="Email" name="email" type="email" autoComplete="username" required />
        <TextField label="Password" name="password" type="password" autoComplete="current-password" required />
        <SubmitButton pendingLabel="Signing in…">Sign in</SubmitButton>
      </ActionForm>
    </Doorway>
  );
}
