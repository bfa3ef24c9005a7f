import type { ReactNode } from "react";
import type { ContentsEntry } from "./contents";

type Props = { entry: ContentsEntry; hint: string; aside?: ReactNode; children: ReactNode };

/** Working material below an article. It is not printed. */
export function Appendix({ entry, hint, aside, children }: Props): ReactNode {
  return (
    <section aria-labelledby={entry.anchor} className="mt-10 border-t pt-6 print:hidden">
      <div className="flex flex-wrap items-center justify-between gap-2">
        <h2 id={entry.anchor} className="font-semibold font-serif text-xl">
          {entry.label}
        </h2>
        {aside}
      </div>
      <p className="mt-1 mb-3 text-muted">{hint}</p>
      {children}
    </section>
  );
}
