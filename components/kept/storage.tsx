import { type ZodType, z } from "zod";

/** Unsent typing. Each opening of a form has its own `id`, so that two tabs never overwrite each other. */
export type Kept<Fields> = Fields & { id: string; at: number };

const stampSchema = z.object({ id: z.string(), at: z.number() });

const keyOf = (scope: string, id = "") => `stormdesk-draft:${scope}:${id}`;

/** Storage may be full, switched off, or hold something unreadable. None of that may stop a form. */
function tried<Value>(work: () => Value): Value | null {
  try {
    return work();
  } catch {
    return null;
  }
}

function read<Fields>(storage: Storage, key: string, schema: ZodType<Fields>): Kept<Fields> | null {
  return tried(() => {
    const stored = JSON.parse(storage.getItem(key) ?? "");
    return { ...schema.parse(stored), ...stampSchema.parse(stored) };
  });
}

/** Twice: the tab's own copy comes back on a reload, and the shared one outlives the tab. False if it could not be. */
export function keep(scope: string, id: string, fields: object): boolean {
  const stored = tried(() => {
    const text = JSON.stringify({ ...fields, id, at: Date.now() });
    sessionStorage.setItem(keyOf(scope), text);
    localStorage.setItem(keyOf(scope, id), text);
  });
  return stored !== null;
}

/** With `at`, the shared copy stays if its own tab has typed on since then. */
export function forget(scope: string, id: string, at?: number): void {
  tried(() => {
    if (read(sessionStorage, keyOf(scope), stampSchema)?.id === id) sessionStorage.removeItem(keyOf(scope));
    if (at && read(localStorage, keyOf(scope, id), stampSchema)?.at !== at) return;
    localStorage.removeItem(keyOf(scope, id));
  });
}

/** This tab's typing, and that of other tabs, open or closed, the newest first. */
export function keptUnder<Fields>(
  scope: string,
  schema: ZodType<Fields>,
): { own: Kept<Fields> | null; others: Kept<Fields>[] } {
  const own = tried(() => read(sessionStorage, keyOf(scope), schema));
  const keys = tried(() => Object.keys(localStorage).filter((key) => key.startsWith(keyOf(scope)))) ?? [];
  const all = keys.flatMap((key) => read(localStorage, key, schema) ?? []);
  return { own, others: all.filter(({ id }) => id !== own?.id).sort((a, b) => b.at - a.at) };
}
