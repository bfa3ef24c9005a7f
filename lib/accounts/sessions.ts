import { isAPIError } from "better-auth/api";
import { parseSetCookieHeader, toCookieOptions } from "better-auth/cookies";
import { hashPassword } from "better-auth/crypto";
import { z } from "zod";
import { findInvitation, redeemInvitation, SPENT_INVITATION } from "#db/team/invitations";
import { loadMember } from "#db/team/members";
import { type Member, roleSchema } from "#lib/domain/accounts/access";
import { emailSchema, nameSchema, passwordSchema } from "#lib/domain/accounts/account";
import { Problem, parseInput } from "#lib/domain/problem";
import { forgetAttempts, limitAttempts } from "./attempts";
import { auth } from "./auth";
import { hashOf } from "./secret";

/** For the caller to set on its response. */
export type Cookie = { name: string; value: string } & ReturnType<typeof toCookieOptions>;

async function cookiesOf(call: Promise<{ headers: Headers }>, refusal: string): Promise<Cookie[]> {
  const { headers } = await call.catch((error) => {
    throw isAPIError(error) && error.statusCode < 500 ? new Problem("unauthenticated", refusal) : error;
  });
  return headers
    .getSetCookie()
    .flatMap((header) => [...parseSetCookieHeader(header)])
    .map(([name, cookie]) => ({ name, value: cookie.value, ...toCookieOptions(cookie) }));
}

async function openSession(body: { email: string; password: string }): Promise<Cookie[]> {
  const { api } = await auth();
  return cookiesOf(api.signInEmail({ body, returnHeaders: true }), "The email address or the password is wrong.");
}

export async function sessionMember(headers: Headers): Promise<Member | null> {
  const session = await (await auth()).api.getSession({ headers });
  return session && { id: session.user.id, name: session.user.name, role: roleSchema.parse(session.user.role) };
}

export async function signIn(input: unknown, headers: Headers): Promise<Cookie[]> {
  const body = parseInput(z.object({ email: emailSchema, password: z.string() }), input);
  return limitAttempts(body.email, headers, () => openSession(body));
}

export async function signOut(headers: Headers): Promise<Cookie[]> {
  return cookiesOf((await auth()).api.signOut({ headers, returnHeaders: true }), "You are already signed out.");
}

/** Spends an invitation or a reset link, and signs in. */
export async function join(secret: string, input: Record<string, unknown>, headers = new Headers()): Promise<Cookie[]> {
  const invitation = await findInvitation(hashOf(secret));
  if (!invitation) throw new Problem("not-found", SPENT_INVITATION);
  const known = invitation.memberId ? await loadMember(invitation.memberId) : {};
  const schema = z.object({ name: nameSchema, email: emailSchema, password: passwordSchema });
  const { name, email, password } = parseInput(schema, { ...input, ...known });
  await redeemInvitation(invitation.id, { name, email, passwordHash: await hashPassword(password) });
  await forgetAttempts([email, invitation.memberId ?? email], headers);
  return openSession({ email, password });
}

/** Signs the member out of every other browser. */
export async function changePassword(member: Member, input: unknown, headers: Headers): Promise<Cookie[]> {
  const { current, password } = parseInput(z.object({ current: z.string(), password: passwordSchema }), input);
  const body = { currentPassword: current, newPassword: password, revokeOtherSessions: true };
  const { api } = await auth();
  return limitAttempts(member.id, headers, () =>
    cookiesOf(api.changePassword({ body, headers, returnHeaders: true }), "The current password is wrong."),
  );
}
