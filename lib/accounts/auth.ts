import { drizzleAdapter } from "better-auth/adapters/drizzle";
import { betterAuth } from "better-auth/minimal";
import { type Database, db } from "#db/client";
import { credentials, members, sessions, verifications } from "#db/schema/team";
import { sessionKey } from "#db/team/members";
import { ACCOUNT_LIMITS } from "#lib/domain/accounts/account";
import { log } from "#lib/processes/log";
import { site } from "#lib/server/site";
import { newSecret } from "./secret";

// better-auth's HTTP handler is not mounted: all that can be reached of it is what sessions.ts calls.
async function configure() {
  const schema = { user: members, session: sessions, account: credentials, verification: verifications };
  return betterAuth({
    database: drizzleAdapter(db(), { provider: "sqlite", schema }),
    secret: await sessionKey(newSecret() + newSecret()),
    // Only its scheme matters: over https the cookie is marked Secure.
    baseURL: site().publicUrl ?? "http://localhost",
    emailAndPassword: {
      enabled: true,
      disableSignUp: true,
      minPasswordLength: ACCOUNT_LIMITS.minPassword,
      maxPasswordLength: ACCOUNT_LIMITS.password,
    },
    user: { additionalFields: { role: { type: "string", required: true, input: false } } },
    // A page cannot renew a cookie while it renders.
    session: { expiresIn: ACCOUNT_LIMITS.sessionDays * 86_400, disableSessionRefresh: true },
    advanced: { cookiePrefix: "stormdesk", ipAddress: { disableIpTracking: true } },
    telemetry: { enabled: false },
    // Its details can hold an address or a query's parameters.
    logger: { level: "error", log: (_level, message) => log.warn({ from: "better-auth" }, message) },
  });
}

type Auth = ReturnType<typeof configure>;
const configured = new WeakMap<Database, Auth>();

export function auth(): Auth {
  const instance = configured.get(db()) ?? configure();
  configured.set(db(), instance);
  instance.catch(() => configured.delete(db()));
  return instance;
}
