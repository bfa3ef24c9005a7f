import type { ReactNode } from "react";
import { Card } from "../ui/card";

type Props = { title: string; note: ReactNode; children: ReactNode };

/** The page around a form for someone who is not yet signed in. */
export function Doorway({ title, note, children }: Props): ReactNode {
  return (
    <main className="mx-auto max-w-sm px-4 py-16 sm:py-24">
      <p className="text-center font-semibold font-serif text-muted text-xl">Stormdesk</p>
      <h1 className="mt-1 mb-6 text-center font-semibold font-serif text-3xl">{title}</h1>
      <Card>{children}</Card>
      <p className="mt-4 text-center text-muted">{note}</p>
    </main>
  );
}
