import type { ReactNode } from "react";

/** A page's own controls: beside the article's tabs where there is room, and else in a row below them. */
export function BarActions({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className="flex flex-wrap items-center gap-2 px-4 py-2 max-xl:border-b sm:px-8 xl:absolute xl:end-0 xl:top-0 xl:ps-0 print:hidden">
      {children}
    </div>
  );
}
