import type { ComponentProps, ReactNode } from "react";

type CardProps = Omit<ComponentProps<"section">, "title"> & { title?: ReactNode; aside?: ReactNode };

export function Card({ title, aside, className = "", children, ...props }: CardProps): ReactNode {
  return (
    <section className={`min-w-0 rounded-xl border bg-card p-4 ${className}`} {...props}>
      {title && (
        <div className="mb-3 flex flex-wrap items-center justify-between gap-x-3 gap-y-1">
          <Eyebrow as="h2">{title}</Eyebrow>
          {aside}
        </div>
      )}
      {children}
    </section>
  );
}

type EyebrowProps = { as?: "p" | "h2" | "h3" | "h4"; className?: string; children: ReactNode };

/** A small heading in capitals. */
export function Eyebrow({ as: Tag = "p", className = "", children }: EyebrowProps): ReactNode {
  return (
    <Tag className={`font-sans font-semibold text-[0.6875rem] text-muted uppercase tracking-wider ${className}`}>
      {children}
    </Tag>
  );
}
