import type { ReactNode } from "react";

type Props = { title: string; children: ReactNode; actions?: ReactNode };

/** A whole page that says why there is nothing to show, and where to go instead. */
export function DeadEnd({ title, children, actions }: Props): ReactNode {
  return (
    <main className="mx-auto max-w-lg px-4 py-28 text-center">
      <h1 className="font-semibold font-serif text-3xl">{title}</h1>
      <p className="mt-3 text-base text-muted">{children}</p>
      <div className="mt-6 flex flex-wrap justify-center gap-2">{actions}</div>
    </main>
  );
}
