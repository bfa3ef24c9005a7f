import type { Metadata } from "next";
import type { ReactNode } from "react";
import { joinAction } from "#app/sign-in/actions";
import { Doorway } from "#components/team/doorway";
import { NewPassword } from "#components/team/new-password";
import { ActionForm, SubmitButton } from "#components/ui/action-form";
import { ButtonLink } from "#components/ui/button";
import { TextField } from "#components/ui/field";
import { DeadEnd } from "#components/ui/layout/dead-end";
import { findInvitation, SPENT_INVITATION } from "#db/team/invitations";
import { loadMember } from "#db/team/members";
import { hashOf } from "#lib/accounts/secret";
import { ACCOUNT_LIMITS } from "#lib/domain/accounts/account";

export const metadata: Metadata = { title: "Your account", robots: { index: false } };

// Opening the link spends nothing, since chat apps open it too, for a preview.
export default async function JoinPage({ params }: { params: Promise<{ token: string }> }): Promise<ReactNode> {
  const { token } = await params;
  const invitation = await findInvitation(hashOf(token));
  if (!invitation) {
    return (
      <DeadEnd title="This link no longer works" actions={<ButtonLink href="/sign-in">Sign in</ButtonLink>}>
        {SPENT_INVITATION}
      </DeadEnd>
    );
  }
  const member = invitation.memberId ? await loadMember(invitation.memberId) : null;
  return (
    <Doorway title={member ? "Choose a new password" : "Join the team"} note={`Your role: ${invitation.role}.`}>
      <ActionForm action={joinAction.bind(null, token)} className="grid gap-4">
        {!member && (
          <TextField
            label="Name"
            hint="Shown on what you write and sign."
            name="name"
            autoComplete="name"
            maxLength={ACCOUNT_LIMITS.name}
            required
          />
        )}
        <TextField
          label="Email"
          hint="To sign in with. Stormdesk sends no mail."
          name="email"
          type="email"
          autoComplete="username"
          defaultValue={member?.email}
          readOnly={member !== null}
          required
        />
        <NewPassword label="Password" />
        <SubmitButton>{member ? "Set the password" : "Create my account"}</SubmitButton>
      </ActionForm>
    </Doorway>
  );
}
