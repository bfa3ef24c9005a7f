import { aborted } from "node:util";
import { LRUCache } from "lru-cache";
import { dataFolder } from "#db/folders";

export type Cache<Value> = (key: unknown[], signal: AbortSignal, load: () => Promise<Value>) => Promise<Value>;

/**
 * Keeps results for an hour and shares a load that is under way; a failure is not kept.
 * In memory only, because storing Brave's results needs a plan with storage rights.
 */
export function makeCache<Value extends object>(): Cache<Value> {
  const cache = new LRUCache<string, Value, () => Promise<Value>>({
    max: 2000,
    ttl: 60 * 60_000,
    ignoreFetchAbort: true,
    fetchMethod: (_key, _stale, { context: load }) => load(),
  });
  return async function cached(parts, signal, load): Promise<Value> {
    const value = cache.forceFetch(JSON.stringify([dataFolder(), ...parts]), { context: load });
    return Promise.race([value, aborted(signal, value).then(() => Promise.reject(signal.reason))]).catch((error) => {
      // The run that began the load was cancelled, but this one still wants it.
      if (error?.name === "AbortError" && !signal.aborted) return cached(parts, signal, load);
      throw error;
    });
  };
}
