import { plural } from "#lib/domain/text/plural";
import type { AddResult, FolderComparison } from "./library";

/** What others did to a folder's documents between two comparisons, in a sentence. Null if nothing. */
export function changesBetween(before: FolderComparison["held"], after: FolderComparison["held"]): string | null {
  const [was, is] = [before, after].map((held) => new Map(held.map(({ origin, id }) => [origin, id])));
  const changes = [...new Set([...before, ...after].map(({ origin }) => origin))].flatMap((origin) => {
    const [old, now] = [was?.get(origin), is?.get(origin)];
    return old === now ? [] : `${origin} ${!old ? "was added" : now ? "got a new version" : "was removed"}`;
  });
  if (changes.length === 0) return null;
  return `${changes.slice(0, 5).join(", ")}${changes.length > 5 ? `, and ${plural(changes.length - 5, "more change")}` : ""}.`;
}

/** Whether a folder shares so little with the one of its name that it is probably another. */
export function looksUnrelated(results: AddResult[], gone: number): boolean {
  return gone > results.filter(({ status }) => status === "unchanged").length;
}
