import { headers } from "next/headers";
import { forbidden, redirect, unstable_rethrow } from "next/navigation";
import { cache } from "react";
import { identify, identifyScript } from "#lib/accounts/identify";
import { can, type Member, type Permission } from "#lib/domain/accounts/access";
import { type Outcome, Problem } from "#lib/domain/problem";
import { failureOf, failureResponse } from "#lib/server/failure";

/** The signed-in member, looked up once a request. It refuses nobody. */
export const currentMember = cache(async (): Promise<Member | null> => identify(await headers()));

function admit(member: Member | null, permission: Permission): Member {
  if (!member) throw new Problem("unauthenticated", "Sign in, or send an API token as “Authorization: Bearer …”.");
  if (can(member, permission)) return member;
  throw new Problem("forbidden", `A ${member.role} cannot do this. Ask an admin for another role.`);
}

/** The first call of every page, layout and `generateMetadata`: a layout's check does not protect the page in it. */
export async function requireAccess(permission: Permission): Promise<Member> {
  const member = await currentMember();
  if (!member) redirect(`/sign-in?next=${encodeURIComponent((await headers()).get("x-stormdesk-path") ?? "/")}`);
  if (!can(member, permission)) forbidden();
  return member;
}

/** The whole body of a server action that anyone may call. The access test lists each one. */
export async function openToAll<Value>(work: () => Value | Promise<Value>): Promise<Outcome<Value>> {
  try {
    return { ok: true, value: await work() };
  } catch (error) {
    unstable_rethrow(error);
    const { code, message } = failureOf(error);
    return { ok: false, code, message };
  }
}

/** The whole body of every other server action. `work` may throw a Problem, or call `redirect`. */
export function withAccess<Value>(
  permission: Permission,
  work: (member: Member) => Value | Promise<Value>,
): Promise<Outcome<Value>> {
  return openToAll(async () => work(admit(await currentMember(), permission)));
}

/** Wraps every route handler: `export const GET = guardRoute("read", …)`. A Problem becomes an error response. */
export function guardRoute<Context = { params: Promise<Record<string, string>> }>(
  permission: Permission,
  handle: (request: Request, context: Context, member: Member) => Response | Promise<Response>,
): (request: Request, context: Context) => Promise<Response> {
  return async (request, context) => {
    try {
      return await handle(request, context, admit(await identifyScript(request.headers), permission));
    } catch (error) {
      unstable_rethrow(error);
      return failureResponse(error);
    }
  };
}
