import { privateFlags, settlePrivate } from "#db/library/private-documents";
import type { Article } from "#lib/domain/article/article";
import type { Document } from "#lib/domain/library/document";
import { hostOf, isPrivateAddress } from "#lib/domain/sharing/private-address";
import type { Privacy } from "#lib/domain/sharing/public-text";
import { isPublicAddress, type Network, systemNetwork } from "#lib/http/guard";
import { webSettings } from "#lib/http/web-settings";

/** Null: the name could not be looked up just now. */
async function isPrivateHost(host: string, resolve: Network["resolve"]): Promise<boolean | null> {
  if (host.endsWith(".wikipedia.org")) return false;
  try {
    return !(await resolve(host)).every(isPublicAddress);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ENOTFOUND" ? true : null;
  }
}

/**
 * The team's own documents are private. A page that a run fetched was judged when it was stored. Any other page, such
 * as an imported one, is judged here by its address and where that leads, and the answer is stored.
 */
export async function privacyOf({ research }: Article, resolve = systemNetwork.resolve): Promise<Privacy> {
  const { privateHosts: hosts } = await webSettings();
  const documents = [...new Map(research.passages.map(({ document }) => [document.id, document])).values()];
  const settled = await privateFlags(documents.map(({ id }) => id));

  async function isPrivate({ id, source, url, origin }: Document): Promise<boolean> {
    if (source === "library" || !url) return true;
    const known = settled.get(id);
    if (known !== undefined) return known;
    const found =
      [url, origin].some((address) => isPrivateAddress(address, hosts)) || (await isPrivateHost(hostOf(url), resolve));
    if (found !== null) await settlePrivate(id, found);
    return found ?? true;
  }
  const flags = await Promise.all(documents.map(isPrivate));
  return { documentIds: new Set(documents.filter((_, at) => flags[at]).map(({ id }) => id)), hosts };
}
