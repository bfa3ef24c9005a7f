import { headers } from "next/headers";
import { forbidden, redirect, unstable_rethrow } from "next/navigation";
import { cache } from "react";
import { identify, identifyScript } from "#lib/accounts/identify";
import { admit, can, type Member, type Permission } from "#lib/domain/accounts/access";
import { type Outcome, Problem } from "#lib/domain/problem";
import type { Operation } from "#lib/operations/operation";
import { failureOf, failureResponse } from "#lib/server/failure";

/** The signed-in member, looked up once a request. It refuses nobody. */
export const currentMember = cache(async (): Promise<Member | null> => identify(await headers()));

async function memberOrSignIn(): Promise<Member> {
  const member = await currentMember();
  return member ?? redirect(`/sign-in?next=${encodeURIComponent((await headers()).get("x-stormdesk-path") ?? "/")}`);
}

/** The first call of every page, layout and `generateMetadata`: a layout's check does not protect the page in it. */
export async function requireAccess(permission: Permission): Promise<Member> {
  const member = await memberOrSignIn();
  if (!can(member, permission)) forbidden();
  return member;
}

/** A person who follows a link to a download is sent to sign in, and only a script is told about tokens. */
async function routeMember({ headers }: Request): Promise<Member | null> {
  const member = await identifyScript(headers);
  if (member) return member;
  if (headers.get("accept")?.includes("text/html")) redirect("/sign-in");
  if (headers.has("sec-fetch-site") || headers.has("referer")) return null;
  throw new Problem("unauthenticated", "Sign in, or send an API token as “Authorization: Bearer …”.");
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
  return openToAll(async () => work(admit(await memberOrSignIn(), permission)));
}

type Call = { request: Request; params: Record<string, string>; query: Record<string, string>; member: Member };

/** Every route handler. The permission is checked before a body is read, and a Problem becomes an error response. */
export function route<Value>(
  operation: Operation<never, Value>,
  handle: (run: (input: unknown) => Promise<Value>, call: Call) => Promise<Response>,
): (request: Request, context: { params: Promise<Call["params"]> }) => Promise<Response> {
  return async (request, { params }) => {
    try {
      const member = admit(await routeMember(request), operation.permission);
      const query = Object.fromEntries(new URL(request.url).searchParams);
      return await handle((input) => operation(member, input as never), {
        request,
        params: await params,
        query,
        member,
      });
    } catch (error) {
      unstable_rethrow(error);
      return failureResponse(error);
    }
  };
}
