import { RateLimiterMemory, RateLimiterRes } from "rate-limiter-flexible";
import { Problem } from "#lib/domain/problem";

const WINDOW_SECONDS = 600;
const byAccount = new RateLimiterMemory({ points: 10, duration: WINDOW_SECONDS });
const byClient = new RateLimiterMemory({ points: 50, duration: WINDOW_SECONDS });

const clientOf = (headers: Headers) => headers.get("x-stormdesk-client") ?? "unknown";

/** The wrong guesses were at a password that no longer exists. */
export async function forgetAttempts(accounts: string[], headers: Headers): Promise<void> {
  await Promise.all([byClient.delete(clientOf(headers)), ...accounts.map((account) => byAccount.delete(account))]);
}

/** Runs a password check. It is counted before it starts, so that many at once gain nothing; a success is forgiven. */
export async function limitAttempts<Value>(
  account: string,
  headers: Headers,
  check: () => Promise<Value>,
): Promise<Value> {
  const client = clientOf(headers);
  try {
    await byClient.consume(client);
    await byAccount.consume(account);
  } catch (refusal) {
    if (!(refusal instanceof RateLimiterRes)) throw refusal;
    const minutes = Math.ceil(refusal.msBeforeNext / 60_000);
    throw new Problem("busy", `Too many wrong passwords. Try again in ${minutes} min, or ask an admin for a reset.`);
  }
  const value = await check();
  await Promise.all([byClient.reward(client), byAccount.delete(account)]);
  return value;
}
