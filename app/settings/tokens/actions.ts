"use server";

import { withAccess } from "#app/access";
import { deleteApiToken } from "#db/team/api-tokens";
import { createApiToken } from "#lib/accounts/api-tokens";
import { nameSchema } from "#lib/domain/accounts/account";
import { type Outcome, parseInput } from "#lib/domain/problem";

export async function createTokenAction(form: FormData): Promise<Outcome<string>> {
  return withAccess("read", (member) => createApiToken(member.id, parseInput(nameSchema, form.get("name"))));
}

export async function revokeTokenAction(id: string): Promise<Outcome> {
  return withAccess("read", (member) => deleteApiToken(id, member));
}
