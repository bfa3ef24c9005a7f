import { z } from "zod";
import { baseSchema, draftSchema } from "#lib/domain/editing/draft";

const keptSchema = z.object({ id: z.string(), at: z.number(), base: baseSchema, draft: draftSchema });

/** Unsaved typing with the revision that it began from. Each opening of the editor has its own `id`. */
export type Kept = z.infer<typeof keptSchema>;

const keyOf = (scope: string, id = "") => `stormdesk-draft:${scope}:${id}`;

/** Storage may be full, switched off, or hold something unreadable. None of that may stop the editor. */
function tried<Value>(work: () => Value): Value | null {
  try {
    return work();
  } catch {
    return null;
  }
}

const read = (storage: Storage, key: string) => tried(() => keptSchema.parse(JSON.parse(storage.getItem(key) ?? "")));

/** Twice: the tab's own copy comes back on a reload, and the shared one outlives the tab. False if it could not be. */
export function keepDraft(scope: string, kept: Kept): boolean {
  const stored = tried(() => {
    sessionStorage.setItem(keyOf(scope), JSON.stringify(kept));
    localStorage.setItem(keyOf(scope, kept.id), JSON.stringify(kept));
  });
  return stored !== null;
}

export function forgetDraft(scope: string, id: string): void {
  tried(() => {
    if (read(sessionStorage, keyOf(scope))?.id === id) sessionStorage.removeItem(keyOf(scope));
    localStorage.removeItem(keyOf(scope, id));
  });
}

/** This tab's draft, and those of other tabs, open or closed, the newest first. */
export function keptDrafts(scope: string): { own: Kept | null; others: Kept[] } {
  const own = tried(() => read(sessionStorage, keyOf(scope)));
  const keys = tried(() => Object.keys(localStorage).filter((key) => key.startsWith(keyOf(scope)))) ?? [];
  const all = keys.flatMap((key) => read(localStorage, key) ?? []);
  return { own, others: all.filter(({ id }) => id !== own?.id).sort((a, b) => b.at - a.at) };
}
