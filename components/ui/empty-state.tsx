import type { ReactNode } from "react";

type Props = { title: string; actions?: ReactNode; children?: ReactNode };

export function EmptyState({ title, actions, children }: Props): ReactNode {
  return (
    <div className="rounded-xl border border-edge/50 border-dashed px-6 py-12 text-center">
      <p className="font-semibold font-serif text-lg">{title}</p>
      {children && <div className="mx-auto mt-1 max-w-md text-muted">{children}</div>}
      {actions && <div className="mt-4 flex flex-wrap justify-center gap-2">{actions}</div>}
    </div>
  );
}
