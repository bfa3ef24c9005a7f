import type { ReactNode } from "react";
import { ButtonLink } from "#components/ui/button";
import { Card, Eyebrow } from "#components/ui/card";

/** For a brief that has no sources to choose from. `children` are the sample's topics. */
export function SampleOffer({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className="grid gap-3.5 lg:grid-cols-[minmax(0,1fr)_18rem]">
      <Card className="sm:p-5">
        <Eyebrow as="h2">Try it on a sample</Eyebrow>
        <p className="mt-2 text-muted">
          Pick a topic from the handbook of Larkspur, a made-up hosting company. The quoting writer needs no key and
          costs nothing.
        </p>
        <div className="mt-4 grid gap-2 sm:grid-cols-2">{children}</div>
      </Card>
      <Card className="flex flex-col sm:p-5">
        <Eyebrow as="h2">Use your own documents</Eyebrow>
        <p className="mt-2 mb-4 text-muted">
          Add a handbook, a folder of pages or a few PDFs. Stormdesk writes only what they say, and lists what they
          leave open.
        </p>
        <ButtonLink href="/library" className="mt-auto">
          Add documents
        </ButtonLink>
      </Card>
    </div>
  );
}
