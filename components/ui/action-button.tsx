"use client";

import { type ComponentProps, type ReactNode, useState } from "react";
import type { Outcome } from "#lib/domain/problem";
import { ActionError } from "./action-form";
import { Button } from "./button";
import { Dialog } from "./dialog";
import { useAction } from "./use-action";

type Props<T> = Omit<ComponentProps<typeof Button>, "onClick"> & {
  /** From a server component, pass `act(name, input)`. */
  action: () => Promise<Outcome<T>>;
  pendingLabel?: string;
  /** Asks first, for what cannot be undone. */
  confirm?: { title: string; body: ReactNode; label: string };
  /** Replaces the refresh of the page's data that otherwise follows success. */
  onDone?: (value: T) => void;
};

export function ActionButton<T>({ action, pendingLabel, confirm, onDone, children, ...props }: Props<T>): ReactNode {
  const { run, pending, error } = useAction();
  const [asking, setAsking] = useState(false);

  function act(): void {
    setAsking(false);
    run(() => action(), onDone);
  }

  return (
    <>
      <Button aria-disabled={pending || undefined} onClick={confirm ? () => setAsking(true) : act} {...props}>
        {(pending && pendingLabel) || children}
      </Button>
      {confirm && (
        <Dialog open={asking} onClose={() => setAsking(false)} title={confirm.title}>
          <div className="text-muted">{confirm.body}</div>
          <div className="mt-5 flex justify-end">
            <Button variant="danger" onClick={act}>
              {confirm.label}
            </Button>
          </div>
        </Dialog>
      )}
      <ActionError error={error} />
    </>
  );
}
