"use client";

import type { ReactNode } from "react";
import { Button } from "#components/ui/button";
import type { HeldBack } from "#lib/domain/article/body";

type Props = { heldBack: HeldBack[]; restore(held: HeldBack): void; dismiss(held: HeldBack): void };

export function HeldBackList({ heldBack, restore, dismiss }: Props): ReactNode {
  if (heldBack.length === 0) return <p className="text-muted">No drafted sentence is held back.</p>;
  const item = (held: HeldBack) => (
    <li key={`${held.heading} ${held.text}`} className="py-2.5">
      <p dir="auto" className="font-serif text-[0.9375rem] leading-snug">
        {held.text}
      </p>
      <p className="mt-1 text-warn text-xs">{held.reason}</p>
      <div className="mt-1.5 flex flex-wrap gap-1.5">
        <Button size="small" onClick={() => restore(held)}>
          Restore to {held.heading ? `“${held.heading}”` : "the lead"}
        </Button>
        <Button size="small" variant="quiet" onClick={() => dismiss(held)}>
          Dismiss
        </Button>
      </div>
    </li>
  );
  return (
    <>
      <p className="text-muted text-xs">
        These were drafted without evidence for them. One that you restore is checked like any other.
      </p>
      <ul aria-label="Held back" className="divide-y">
        {heldBack.map(item)}
      </ul>
    </>
  );
}
