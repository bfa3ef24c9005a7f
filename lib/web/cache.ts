import { dataFolder } from "#db/folders";

const KEPT_MS = 60 * 60_000;
const MOST_ENTRIES = 2000;

type Entry<Value> = { value: Promise<Value>; signal: AbortSignal; until: number };
export type Cache<Value> = (key: unknown[], signal: AbortSignal, load: () => Promise<Value>) => Promise<Value>;

async function unlessAborted<Value>(value: Promise<Value>, signal: AbortSignal): Promise<Value> {
  signal.throwIfAborted();
  const aborted = Promise.withResolvers<never>();
  const abort = () => aborted.reject(signal.reason);
  signal.addEventListener("abort", abort);
  return Promise.race([value, aborted.promise]).finally(() => signal.removeEventListener("abort", abort));
}

/**
 * Keeps results for an hour and shares a load that is under way; a failure is not kept.
 * In memory only, because storing Brave's results needs a plan with storage rights.
 */
export function makeCache<Value>(): Cache<Value> {
  const entries = new Map<string, Entry<Value>>();
  return async function cached(parts, signal, load): Promise<Value> {
    const key = JSON.stringify([dataFolder(), ...parts]);
    const known = entries.get(key);
    if (known && known.until > Date.now()) {
      return unlessAborted(known.value, signal).catch((error) => {
        // The run that began the load was cancelled, but this one still wants it.
        if (known.signal.aborted && !signal.aborted) return cached(parts, signal, load);
        throw error;
      });
    }
    const value = load().catch((error) => {
      entries.delete(key);
      throw error;
    });
    entries.delete(key);
    entries.set(key, { value, signal, until: Date.now() + KEPT_MS });
    for (const oldest of entries.keys().take(Math.max(0, entries.size - MOST_ENTRIES))) entries.delete(oldest);
    return value;
  };
}
