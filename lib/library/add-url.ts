import type { AddResult } from "#lib/domain/library/library";
import { webSettings } from "#lib/http/web-settings";
import type { Destination } from "./add-entries";
import { addFile, refusal } from "./add-file";

/** Fetches a page or file and adds it. Its address is its origin, so fetching it again makes a new version. */
export async function addUrl(address: string, destination: Omit<Destination, "folder">): Promise<AddResult[]> {
  const origin = address.trim().replace(/#.*/, "");
  const { fetchPage } = await import("#lib/http/fetch-page");
  try {
    const { privateHosts } = await webSettings();
    const page = await fetchPage(origin, { signal: destination.signal, privateHosts });
    return await addFile({ ...destination, ...page, origin, folder: origin });
  } catch (error) {
    return [refusal(origin, error)];
  }
}
