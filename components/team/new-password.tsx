import type { ReactNode } from "react";
import { ACCOUNT_LIMITS } from "#lib/domain/accounts/account";
import { TextField } from "../ui/field";

export function NewPassword({ label }: { label: string }): ReactNode {
  return (
    <TextField
      label={label}
      hint={`At least ${ACCOUNT_LIMITS.minPassword} characters.`}
      name="password"
      type="password"
      autoComplete="new-password"
      minLength={ACCOUNT_LIMITS.minPassword}
      required
    />
  );
}
