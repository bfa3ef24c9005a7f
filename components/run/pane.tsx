import type { ComponentProps, ReactNode } from "react";

/** A card of fixed height, so that text arriving in one never moves another. */
export function Pane({
  header,
  className = "",
  children,
  ...props
}: ComponentProps<"section"> & { header: ReactNode }): ReactNode {
  return (
    <section className={`flex h-84 min-w-0 flex-col rounded-xl border bg-card ${className}`} {...props}>
      <div className="mx-4 flex items-center gap-2.5 border-b py-3">{header}</div>
      <div className="relative min-h-0 flex-1 overflow-y-auto px-4 pb-3 [scrollbar-width:thin]">{children}</div>
    </section>
  );
}

export function PaneGrid({ children }: { children: ReactNode }): ReactNode {
  return <div className="grid gap-3.5 md:grid-cols-2">{children}</div>;
}
