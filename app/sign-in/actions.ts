"use server";

import { cookies, headers } from "next/headers";
import { redirect } from "next/navigation";
import { openToAll, withAccess } from "#app/access";
import { type Cookie, changePassword, join, signIn, signOut } from "#lib/accounts/sessions";
import { localPath } from "#lib/domain/accounts/account";
import type { Outcome } from "#lib/domain/problem";

async function setCookies(list: Cookie[]): Promise<void> {
  const jar = await cookies();
  for (const cookie of list) jar.set(cookie);
}

export async function signInAction(next: string, form: FormData): Promise<Outcome> {
  return openToAll(async () => {
    await setCookies(await signIn(Object.fromEntries(form), await headers()));
    redirect(localPath(next));
  });
}

export async function joinAction(secret: string, form: FormData): Promise<Outcome> {
  return openToAll(async () => {
    await setCookies(await join(String(secret), Object.fromEntries(form), await headers()));
    redirect("/");
  });
}

export async function signOutAction(): Promise<Outcome> {
  return openToAll(async () => setCookies(await signOut(await headers())));
}

export async function changePasswordAction(form: FormData): Promise<Outcome> {
  return withAccess("read", async (member) => {
    await setCookies(await changePassword(member, Object.fromEntries(form), await headers()));
    // This render would still see the old cookie, whose session has just ended.
    redirect(`/settings/account?changed=${Date.now()}`);
  });
}
