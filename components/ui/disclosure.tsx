import type { ComponentProps, ReactNode } from "react";

type Props = ComponentProps<"details"> & { summary: ReactNode; aside?: ReactNode };

/** Something folded away. It opens without scripts. */
export function Disclosure({ summary, aside, children, ...props }: Props): ReactNode {
  return (
    <details {...props}>
      <summary className="flex list-none items-baseline gap-2 py-2 [&::-webkit-details-marker]:hidden">
        <span aria-hidden className="inline-block w-2 shrink-0 text-center text-muted [[open]>summary>&]:rotate-90">
          ›
        </span>
        <span dir="auto" className="min-w-0 flex-1">
          {summary}
        </span>
        {aside && <span className="max-w-1/2 shrink-0 text-end text-muted text-xs">{aside}</span>}
      </summary>
      <div className="pb-3">{children}</div>
    </details>
  );
}
