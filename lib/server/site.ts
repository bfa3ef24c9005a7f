import ipaddr from "ipaddr.js";
import { Problem } from "#lib/domain/problem";

/** How this server is reached, which decides who may use it. */
export type Site = {
  /** False only where nobody but this machine's user can connect. */
  accounts: boolean;
  /** The origin that people type, when a proxy stands in front. */
  publicUrl: string | null;
};

// Next.js loads this module several times in one process.
const shared = globalThis as { stormdeskSite?: Site };

/** Closed unless `serve` has said otherwise, so that starting Next.js by hand does not open the app. */
export function site(): Site {
  return shared.stormdeskSite ?? { accounts: true, publicUrl: null };
}

export function setSite(value: Site): void {
  shared.stormdeskSite = value;
}

export function isLoopback(host: string): boolean {
  const bare = host.replace(/^\[(.*)\]$/, "$1").toLowerCase();
  return bare === "localhost" || (ipaddr.isValid(bare) && ipaddr.process(bare).range() === "loopback");
}

export function siteFor(host: string, publicUrl?: string): Site {
  if (!publicUrl) return { accounts: !isLoopback(host), publicUrl: null };
  const url = URL.parse(publicUrl);
  if (!url || !/^https?:$/.test(url.protocol) || url.href !== `${url.origin}/`) {
    throw new Problem("invalid", "The public URL must be an address with no path, such as https://docs.example.com.");
  }
  return { accounts: true, publicUrl: url.origin };
}
