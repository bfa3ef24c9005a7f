import { readFileSync } from "node:fs";
import fc from "fast-check";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { closeDatabase } from "#db/client";
import { databaseFile } from "#db/folders";
import { deleteApiToken, listApiTokens } from "#db/team/api-tokens";
import { listMembers, removeMember, setRole } from "#db/team/members";
import type { Member, Role } from "#lib/domain/accounts/access";
import { localPath } from "#lib/domain/accounts/account";
import { setSite } from "#lib/server/site";
import { createApiToken } from "./api-tokens";
import { identify, identifyScript } from "./identify";
import { firstAdminLink, invite, resetPassword } from "./invitations";
import { type Cookie, changePassword, join, signIn, signOut } from "./sessions";

const password = "a long enough password";
const nobody = new Headers();
const secretOf = (path: string | null) => String(path).replace("/join/", "");
const form = (name: string) => ({ name, email: `${name}@example.com`, password });
const bearer = (token: string) => new Headers({ authorization: `Bearer ${token}` });
const sending = (cookies: Cookie[]) =>
  new Headers({ cookie: cookies.map(({ name, value }) => `${name}=${encodeURIComponent(value)}`).join("; ") });

type Person = Member & { browser: Headers };

async function enter(path: string | null, name: string): Promise<Person> {
  const browser = sending(await join(secretOf(path), form(name)));
  const member = await identify(browser);
  if (!member) throw new Error(`${name} is not signed in`);
  return { ...member, browser };
}

let admin: Person;
const newcomer = async (role: Role, name: string) => enter(await invite(role, name, admin.id), name);

beforeEach(async () => {
  setSite({ accounts: true, publicUrl: "https://docs.example.com" });
  admin = await enter(await firstAdminLink(), "Admin");
});
afterEach(() => vi.useRealTimers());

test("the first link makes an admin, and there is no second", async () => {
  expect(admin.role).toBe("admin");
  expect(await firstAdminLink()).toBeNull();
  expect(await identify(nobody)).toBeNull();
});

test("an invitation gives its own role, once, even to two people at the same moment", async () => {
  const secret = secretOf(await invite("reviewer", "Reviewer", admin.id));
  const tries = await Promise.allSettled(["One", "Two"].map((name) => join(secret, { ...form(name), role: "admin" })));
  expect(tries.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
  expect((await listMembers()).map(({ role }) => role)).toEqual(["admin", "reviewer"]);
});

test("a refused form leaves the invitation usable, until it expires", async () => {
  const secret = secretOf(await invite("writer", "Writer", admin.id));
  await expect(join(secret, { ...form("Writer"), password: "short" })).rejects.toThrow(/at least 10/);
  await expect(join(secret, { ...form("Writer"), email: "ADMIN@example.com" })).rejects.toThrow(
    /already has an account/,
  );
  await expect(join(secret, { ...form("Writer"), name: "admin" })).rejects.toThrow(/goes by that name/);
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 8 * 86_400_000 });
  await expect(join(secret, form("Writer"))).rejects.toThrow(/expired/);
  vi.useRealTimers();
  await join(secret, form("Writer"));
});

test("the session cookie is closed to scripts and other sites, outlives a restart, and ends at sign-out", async () => {
  const cookies = await signIn({ email: " Admin@Example.com ", password }, nobody);
  expect(cookies).toMatchObject([{ httpOnly: true, secure: true, sameSite: "lax" }]);
  closeDatabase();
  expect(await identify(sending(cookies))).toMatchObject({ name: "Admin" });
  await signOut(sending(cookies));
  expect(await identify(sending(cookies))).toBeNull();
});

test("an unknown address and a wrong password get the same answer, ten times", async () => {
  await newcomer("writer", "Forgetful");
  const attempt = (email: string, typed: string) => signIn({ email, password: typed }, nobody).catch((error) => error);
  const unknown = await attempt("unknown@example.com", password);
  const wrong = await Promise.all(Array.from({ length: 12 }, () => attempt("forgetful@example.com", "wrong")));
  expect(wrong.filter(({ message }) => message === unknown.message)).toHaveLength(10);
  expect(await attempt("forgetful@example.com", password)).toMatchObject({ code: "busy" });
  expect(await attempt("admin@example.com", password)).toHaveLength(1);
});

test("a reset ends the password, sessions and tokens at once, and keeps the account", async () => {
  const writer = await newcomer("writer", "Writer");
  const token = await createApiToken(writer.id, "CI");
  const link = await resetPassword(writer.id, admin.id);
  expect([await identify(writer.browser), await identifyScript(bearer(token))]).toEqual([null, null]);
  await expect(signIn(form("Writer"), nobody)).rejects.toThrow(/wrong/);
  expect(await enter(link, "Impostor")).toMatchObject({ id: writer.id, name: "Writer", role: "writer" });
});

test("changing a password needs the old one, and signs the other browsers out", async () => {
  const elsewhere = sending(await signIn(form("Admin"), nobody));
  const change = (current: string) => changePassword(admin, { current, password: `new ${password}` }, admin.browser);
  await expect(change("wrong")).rejects.toThrow(/current password/);
  expect(await identify(sending(await change(password)))).toMatchObject({ id: admin.id });
  expect(await identify(elsewhere)).toBeNull();
});

test("a new role or a removal holds from the next request, and takes open invitations along", async () => {
  const second = await newcomer("admin", "Second");
  const token = await createApiToken(second.id, "CI");
  const link = await invite("admin", "A way back", second.id);
  await setRole(second.id, "reviewer");
  expect([(await identify(second.browser))?.role, (await identifyScript(bearer(token)))?.role]).toEqual([
    "reviewer",
    "reviewer",
  ]);
  await expect(enter(link, "Third")).rejects.toThrow(/withdrawn/);
  await removeMember(second.id);
  expect([await identify(second.browser), await identifyScript(bearer(token))]).toEqual([null, null]);
});

test("the last admin stays", async () => {
  await expect(removeMember(admin.id)).rejects.toThrow(/needs an admin/);
  await expect(setRole(admin.id, "writer")).rejects.toThrow(/needs an admin/);
});

test("a token opens routes but not pages, and only its owner or an admin revokes it", async () => {
  const reviewer = await newcomer("reviewer", "Reviewer");
  const token = await createApiToken(admin.id, "CI");
  expect(await identify(bearer(token))).toBeNull();
  expect(await listApiTokens(reviewer)).toEqual([]);
  const id = (await listApiTokens(admin))[0]?.id ?? "";
  await deleteApiToken(id, reviewer);
  expect(await identifyScript(bearer(token))).toMatchObject({ id: admin.id });
  await deleteApiToken(id, admin);
  expect(await identifyScript(bearer(token))).toBeNull();
});

test("the database holds no password, token or link", async () => {
  const secrets = [password, await createApiToken(admin.id, "CI"), secretOf(await invite("writer", "W", admin.id))];
  closeDatabase();
  const stored = readFileSync(databaseFile(), "latin1");
  expect(stored).toContain("admin@example.com");
  expect(secrets.filter((secret) => stored.includes(secret))).toEqual([]);
});

test("signing in never leads to another site", () => {
  expect(localPath("/articles/a/audit?sentence=b")).toBe("/articles/a/audit?sentence=b");
  const pieces = fc.constantFrom("/", "\\", ".", "..", "other.example", "https:", "\t", "@", "%2f", "?", "localhost");
  fc.assert(
    fc.property(fc.array(pieces), (parts) => {
      expect(new URL(localPath(parts.join("")), "https://docs.example.com").origin).toBe("https://docs.example.com");
    }),
    { numRuns: 3000 },
  );
});

test("a member who is locked out is let in after a reset", async () => {
  const { id } = await newcomer("writer", "Locked");
  const desk = new Headers({ "x-stormdesk-client": "their desk" });
  const attempt = (typed: string) => signIn({ email: "locked@example.com", password: typed }, desk);
  await Promise.allSettled(Array.from({ length: 51 }, () => attempt("wrong")));
  await expect(attempt(password)).rejects.toThrow(/Too many/);
  await join(secretOf(await resetPassword(id, admin.id)), { password: `new ${password}` }, desk);
  expect(await identify(sending(await attempt(`new ${password}`)))).toMatchObject({ id });
});
