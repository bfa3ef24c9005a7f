"use client";

import { useEffect, useState } from "react";
import { forget, type Kept, keep, keptUnder } from "#components/kept/storage";
import { useScope } from "#components/kept/use-kept";
import { type Base, type Draft, sameDraft, type Unsaved, unsavedSchema } from "#lib/domain/editing/draft";
import { newId } from "#lib/domain/ids";

/** `opening` counts the times that the text was replaced from outside the editor. */
type Session = { base: Base; draft: Draft; opening: number };

export type Drafting = Session & {
  dirty: boolean;
  /** Unsaved drafts that other tabs hold or left behind. */
  others: Kept<Unsaved>[];
  change(changes: Partial<Draft>): void;
  /** Moves the base on and leaves the text alone, so what was typed during a save is still there. */
  saved(base: Base): void;
  replace(base: Base, draft: Draft): void;
  dismiss(other: Kept<Unsaved>): void;
};

/** For the browser only. Unlike a short field, an article never takes up another tab's typing unasked. */
export function useDraft(articleId: string, latest: Base): Drafting {
  const scope = useScope(articleId);
  const [{ id, own, ...found }] = useState(() => ({ id: newId(), ...keptUnder(scope, unsavedSchema) }));
  const [others, setOthers] = useState(found.others);
  const [session, setSession] = useState<Session>({
    base: own?.base ?? latest,
    draft: own?.draft ?? latest,
    opening: 0,
  });
  const { base, draft } = session;
  const dirty = !sameDraft(draft, base);

  const replace: Drafting["replace"] = (nextBase, nextDraft) =>
    setSession(({ opening }) => ({ base: nextBase, draft: nextDraft, opening: opening + 1 }));
  if (latest.number > base.number && (!dirty || sameDraft(draft, latest))) replace(latest, latest);

  useEffect(() => {
    if (own) forget(scope, own.id);
  }, [scope, own]);

  useEffect(() => {
    if (!dirty) return forget(scope, id);
    if (keep(scope, id, { base, draft })) return;
    const warn = (event: BeforeUnloadEvent) => event.preventDefault();
    addEventListener("beforeunload", warn);
    return () => removeEventListener("beforeunload", warn);
  }, [scope, id, dirty, base, draft]);

  return {
    ...session,
    dirty,
    others,
    replace,
    change: (changes) => setSession((now) => ({ ...now, draft: { ...now.draft, ...changes } })),
    saved: (nextBase) => setSession((now) => ({ ...now, base: nextBase })),
    dismiss(other) {
      forget(scope, other.id);
      setOthers(others.filter((one) => one !== other));
    },
  };
}
