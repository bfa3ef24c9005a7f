/** Within every service's limits: Wikipedia takes 300 characters, and Brave 50 words. */
export const QUERY_LIMITS = { characters: 300, words: 50 };

/** Empty when there is nothing to search for. */
export function fitQuery(query: string): string {
  const words = query
    .toWellFormed()
    .split(/[\s\p{Cc}]+/u)
    // To SearXNG these prefixes are commands, and "!!" is a redirect to another site.
    .map((word) => word.replace(/^[!:<]+/, ""))
    .filter(Boolean)
    .slice(0, QUERY_LIMITS.words)
    .join(" ");
  if (!/[\p{L}\p{N}]/u.test(words)) return "";
  if (words.length <= QUERY_LIMITS.characters) return words;
  const lastSpace = words.lastIndexOf(" ", QUERY_LIMITS.characters);
  const end = lastSpace > QUERY_LIMITS.characters / 2 ? lastSpace : QUERY_LIMITS.characters;
  return words.slice(0, end).replace(/[\ud800-\udbff]$/u, "");
}

/** Asks the engine to stay on these hosts, if that fits Brave's limits. The results are filtered either way. */
export function onSites(query: string, hosts: string[]): string {
  const sites = hosts.map((host) => `site:${host}`).join(" OR ");
  const narrowed = `${query} ${hosts.length > 1 ? `(${sites})` : sites}`.trim();
  return narrowed.length <= 400 && narrowed.split(" ").length <= QUERY_LIMITS.words ? narrowed : query;
}
