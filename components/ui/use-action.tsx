"use client";

import { unstable_rethrow, useRouter } from "next/navigation";
import { useState, useTransition } from "react";
import type { Outcome } from "#lib/domain/problem";

type ActionState = {
  /** Calls a server action. On success it calls `onDone`, or else refreshes the page's data. */
  run: <T>(action: () => Promise<Outcome<T>>, onDone?: (value: T) => void) => void;
  pending: boolean;
  error: string | null;
  clearError(): void;
};

const NO_ANSWER = "The server did not answer. Nothing you typed is lost: check the connection, then try again.";

export function useAction(): ActionState {
  const router = useRouter();
  const [pending, startTransition] = useTransition();
  const [error, setError] = useState<string | null>(null);

  const run: ActionState["run"] = (action, onDone = () => router.refresh()) => {
    if (pending) return;
    setError(null);
    startTransition(async () => {
      try {
        const outcome = await action();
        if (outcome.ok) startTransition(() => onDone(outcome.value));
        else setError(outcome.message);
      } catch (thrown) {
        // An action's `redirect()` arrives here as an exception.
        unstable_rethrow(thrown);
        setError(NO_ANSWER);
      }
    });
  };
  return { run, pending, error, clearError: () => setError(null) };
}
