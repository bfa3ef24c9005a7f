import { z } from "zod";
import type { Member, Role } from "./access";

export const ACCOUNT_LIMITS = { name: 80, minPassword: 10, password: 128, invitationDays: 7, sessionDays: 30 } as const;

export const ROLE_DUTIES: Record<Role, string> = {
  reviewer: "reads, decides, suggests wording and signs",
  writer: "also starts runs, edits, shares and keeps the library",
  admin: "also changes settings and members",
};

export const nameSchema = z
  .string()
  .trim()
  .min(1, "Type a name")
  .max(ACCOUNT_LIMITS.name)
  .regex(/^[^\p{Cc}]*$/u, "Use one line of text");

export const emailSchema = z.string().trim().toLowerCase().max(254).pipe(z.email("Type an email address"));

export const passwordSchema = z
  .string()
  .min(ACCOUNT_LIMITS.minPassword, `Use at least ${ACCOUNT_LIMITS.minPassword} characters`)
  .max(ACCOUNT_LIMITS.password, `Use at most ${ACCOUNT_LIMITS.password} characters`);

export type Account = Member & { email: string };

/** Where to go after signing in: a path of this app, never another site. */
export function localPath(wanted: unknown): string {
  const base = "http://localhost";
  const url = typeof wanted === "string" ? URL.parse(wanted, base) : null;
  return url?.origin === base && !url.pathname.startsWith("//") ? url.pathname + url.search : "/";
}
