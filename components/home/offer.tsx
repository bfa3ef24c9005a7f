import type { ReactNode } from "react";
import { Card } from "#components/ui/card";

type Props = { title: string; what: string; children: ReactNode };

/** One of the three things that Stormdesk does, with its sample. */
export function Offer({ title, what, children }: Props): ReactNode {
  return (
    <Card className="row-span-3 grid grid-rows-subgrid gap-y-0 sm:p-5">
      <h2 className="font-semibold font-serif text-2xl">{title}</h2>
      <p className="mt-1 mb-4 text-muted">{what}</p>
      {children}
    </Card>
  );
}
