"use client";

import { useEffect, useState } from "react";
import { type Base, type Draft, sameDraft } from "#lib/domain/editing/draft";
import { newId } from "#lib/domain/ids";
import { forgetDraft, type Kept, keepDraft, keptDrafts } from "./kept-drafts";

/** `opening` counts the times that the text was replaced from outside the editor. */
type Session = { base: Base; draft: Draft; opening: number };

export type Drafting = Session & {
  dirty: boolean;
  /** Unsaved drafts that other tabs hold or left behind. */
  others: Kept[];
  change(changes: Partial<Draft>): void;
  /** Moves the base on and leaves the text alone, so what was typed during a save is still there. */
  saved(base: Base): void;
  replace(base: Base, draft: Draft): void;
  dismiss(other: Kept): void;
};

/** For the browser only. `scope` names the article and the person. */
export function useDraft(scope: string, latest: Base): Drafting {
  const [{ id, own, ...found }] = useState(() => ({ id: newId(), ...keptDrafts(scope) }));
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
    if (own) forgetDraft(scope, own.id);
  }, [scope, own]);

  useEffect(() => {
    if (!dirty) return forgetDraft(scope, id);
    if (keepDraft(scope, { id, at: Date.now(), base, draft })) return;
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
      forgetDraft(scope, other.id);
      setOthers(others.filter((one) => one !== other));
    },
  };
}
