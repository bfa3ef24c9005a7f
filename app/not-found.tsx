import type { Metadata } from "next";
import type { ReactNode } from "react";
import { ButtonLink } from "#components/ui/button";
import { DeadEnd } from "#components/ui/layout/dead-end";

export const metadata: Metadata = { title: "Not found" };

export default function NotFound(): ReactNode {
  return (
    <DeadEnd title="There is nothing at this address" actions={<ButtonLink href="/">Go to the articles</ButtonLink>}>
      It may have been deleted, or the link may be incomplete or withdrawn.
    </DeadEnd>
  );
}
