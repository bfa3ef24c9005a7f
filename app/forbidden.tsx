import type { ReactNode } from "react";
import { ButtonLink } from "#components/ui/button";
import { DeadEnd } from "#components/ui/layout/dead-end";

export default function Forbidden(): ReactNode {
  return (
    <DeadEnd title="Your role cannot open this page" actions={<ButtonLink href="/">Go to the articles</ButtonLink>}>
      <title>No access · Stormdesk</title>
      An admin can give you another role.
    </DeadEnd>
  );
}
