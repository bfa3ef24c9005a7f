import { Problem } from "#lib/domain/problem";

export type QueueAddress = {
  /** Without the user and the password. */
  shown: string;
  options: { host: string; port: number; db: number; username?: string; password?: string; tls?: object };
};

const SCHEME = /^(?:redis|valkey)(s?):$/;
// It never repeats the value, in which a mistyped password could stand anywhere.
const MALFORMED =
  "STORMDESK_QUEUE_URL must look like redis://:PASSWORD@HOST:6379, or rediss:// for TLS. Percent-encode any / ? # @ or % in the password.";

export function hasQueue(): boolean {
  return Boolean(process.env.STORMDESK_QUEUE_URL?.trim());
}

function decoded(part: string): string | undefined {
  try {
    return decodeURIComponent(part) || undefined;
  } catch {
    throw new Problem("invalid", MALFORMED);
  }
}

/** Throws an `invalid` problem unless STORMDESK_QUEUE_URL is the address of one Redis or Valkey server. */
export function queueAddress(): QueueAddress {
  const url = URL.parse(process.env.STORMDESK_QUEUE_URL?.trim() ?? "");
  const scheme = SCHEME.exec(url?.protocol ?? "");
  if (!url?.hostname || !scheme || url.search || url.hash || !/^\/?\d*$/.test(url.pathname))
    throw new Problem("invalid", MALFORMED);
  const host = url.hostname.replace(/^\[|\]$/g, "");
  return {
    shown: `${url.protocol}//${url.host}${url.pathname.replace(/^\/$/, "")}`,
    options: {
      host,
      port: Number(url.port || 6379),
      db: Number(url.pathname.slice(1)),
      username: decoded(url.username),
      password: decoded(url.password),
      // Node sends no server name by itself, and an address may not be sent as one.
      tls: scheme[1] ? { servername: /^[\d.]+$|:/.test(host) ? undefined : host } : undefined,
    },
  };
}

/** An error of the queue's, in words that are safe to show: a server may repeat the command that it refused. */
export function causeOf(error: unknown, { options: { password } }: QueueAddress): string {
  const { message, code } = Object(error);
  const cause = String(message || code || error).replace(/, with args .*/s, "");
  return (password ? cause.replaceAll(password, "…") : cause).replace(/\.$/, "");
}
