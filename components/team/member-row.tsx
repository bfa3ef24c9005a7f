"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { type Role, roleSchema } from "#lib/domain/accounts/access";
import { type Account, ROLE_DUTIES } from "#lib/domain/accounts/account";
import type { Outcome } from "#lib/domain/problem";
import { ActionButton } from "../ui/action-button";
import { Select } from "../ui/field";
import { ShownOnce } from "./shown-once";

type Props = {
  member: Account;
  isYou: boolean;
  setRole: (role: Role) => Promise<Outcome>;
  resetPassword: () => Promise<Outcome<string>>;
  remove: () => Promise<Outcome>;
};

export function MemberRow({ member, isYou, setRole, resetPassword, remove }: Props): ReactNode {
  const router = useRouter();
  const [chosen, choose] = useState<Role | null>(null);
  const [resetLink, setResetLink] = useState<string | null>(null);

  return (
    <li className="py-3 first:pt-0 last:pb-0">
      <div className="flex flex-wrap items-center gap-x-3 gap-y-2">
        <div className="min-w-0 flex-1 basis-48">
          <p className="font-medium">
            <bdi>{member.name}</bdi> {isYou && <span className="font-normal text-muted">(you)</span>}
          </p>
          <p className="text-muted text-xs">{member.email}</p>
        </div>
        <Select
          label={`Role of ${member.name}`}
          hideLabel
          value={chosen ?? member.role}
          onChange={({ target }) => choose(roleSchema.parse(target.value))}
        >
          {roleSchema.options.map((role) => (
            <option key={role}>{role}</option>
          ))}
        </Select>
        {chosen && chosen !== member.role && (
          <ActionButton
            variant="primary"
            action={() => setRole(chosen)}
            onDone={() => {
              choose(null);
              router.refresh();
            }}
            confirm={{
              title: `Make ${isYou ? "yourself" : member.name} ${chosen === "admin" ? "an" : "a"} ${chosen}?`,
              body: `It takes effect at once. This role ${ROLE_DUTIES[chosen]}.${isYou ? " Only another admin can change it back." : ""}`,
              label: "Change the role",
            }}
          >
            Save the role
          </ActionButton>
        )}
        {!isYou && (
          <>
            <ActionButton
              action={resetPassword}
              onDone={(path) => {
                setResetLink(location.origin + path);
                router.refresh();
              }}
              confirm={{
                title: `Reset the password of ${member.name}?`,
                body: "Their password, sessions and API tokens stop working now. You get a link to pass on, where they choose a new password.",
                label: "Reset it",
              }}
            >
              Reset password
            </ActionButton>
            <ActionButton
              variant="danger"
              action={remove}
              confirm={{
                title: `Remove ${member.name}?`,
                body: "They are signed out and their API tokens stop working. Their articles, decisions, sign-offs and public links stay.",
                label: "Remove the member",
              }}
            >
              Remove
            </ActionButton>
          </>
        )}
      </div>
      {resetLink && <ShownOnce title={`Send this link to ${member.name}`} secret={resetLink} />}
    </li>
  );
}
