import type { ReactNode } from "react";

/** Styles plain `thead`, `tr`, `th` and `td`, and scrolls sideways when they do not fit. */
export function Table({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <div className="relative overflow-x-auto rounded-xl border bg-card">
      <table
        aria-label={label}
        className="w-full [&_:is(td,th)]:px-4 [&_:is(td,th)]:py-2.5 [&_tbody_tr]:border-t [&_th]:text-start [&_th]:font-medium [&_thead]:text-muted [&_thead]:text-xs"
      >
        {children}
      </table>
    </div>
  );
}
