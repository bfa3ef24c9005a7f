import type { ReactNode } from "react";
import type { Place } from "./contents";

type Props = { place: Place; hint: string; aside?: ReactNode; children: ReactNode };

/** Working material below an article. It is not printed. */
export function Appendix({ place, hint, aside, children }: Props): ReactNode {
  return (
    <section aria-labelledby={place.anchor} className="mt-10 border-t pt-6 print:hidden">
      <div className="flex flex-wrap items-center justify-between gap-2">
        <h2 id={place.anchor} className="font-semibold font-serif text-xl">
          {place.label}
        </h2>
        {aside}
      </div>
      <p className="mt-1 mb-3 text-muted">{hint}</p>
      {children}
    </section>
  );
}
