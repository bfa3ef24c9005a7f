import type { Metadata } from "next";
import type { ReactNode } from "react";
import { requireAccess } from "#app/access";
import { act } from "#app/act";
import { SecretForm } from "#components/team/secret-form";
import { ActionButton } from "#components/ui/action-button";
import { SubmitButton } from "#components/ui/action-form";
import { Card } from "#components/ui/card";
import { TextField } from "#components/ui/field";
import { Time } from "#components/ui/time";
import { listApiTokens } from "#db/team/api-tokens";
import { ACCOUNT_LIMITS } from "#lib/domain/accounts/account";
import { site } from "#lib/server/site";
import { AccountsOff } from "../accounts-off";

export const metadata: Metadata = { title: "API tokens" };

export default async function TokensPage(): Promise<ReactNode> {
  const member = await requireAccess("read");
  if (!site().accounts) return <AccountsOff>scripts call the API without a token</AccountsOff>;
  const tokens = await listApiTokens(member);
  return (
    <div className="grid gap-5">
      <Card title="New token">
        <SecretForm action={act("team.createToken", {}, "form")} madeTitle="Your token">
          <TextField
            label="What it is for"
            name="name"
            maxLength={ACCOUNT_LIMITS.name}
            required
            className="flex-1 basis-48"
          />
          <SubmitButton>Make a token</SubmitButton>
        </SecretForm>
        <p className="mt-3 text-muted text-xs">
          A script sends it as <code>Authorization: Bearer TOKEN</code>, and then uses the API with your name and role.
        </p>
      </Card>
      <Card title={member.role === "admin" ? "The team's tokens" : "Your tokens"}>
        {tokens.length === 0 && <p className="text-muted">None yet.</p>}
        <ul className="grid gap-3">
          {tokens.map(({ id, name, owner, createdAt, usedAt }) => (
            <li key={id} className="flex flex-wrap items-center gap-3">
              <p className="min-w-0 flex-1">
                <bdi className="font-medium">{name}</bdi>
                <span className="block text-muted text-xs">
                  Made by <bdi>{owner}</bdi>, <Time at={createdAt} />. Last used:{" "}
                  {usedAt ? <Time at={usedAt} /> : "never"}.
                </span>
              </p>
              <ActionButton
                variant="danger"
                action={act("team.revokeToken", { id })}
                confirm={{
                  title: `Revoke “${name}”?`,
                  body: "Scripts that use it stop working now.",
                  label: "Revoke the token",
                }}
              >
                Revoke
              </ActionButton>
            </li>
          ))}
        </ul>
      </Card>
    </div>
  );
}
