"use client";

import type { ReactNode } from "react";
import { Button, ButtonLink } from "#components/ui/button";
import { DeadEnd } from "#components/ui/layout/dead-end";

export default function ErrorPage({ error }: { error: Error & { digest?: string } }): ReactNode {
  const actions = (
    <>
      <Button variant="primary" onClick={() => location.reload()}>
        Try again
      </Button>
      <ButtonLink href="/">Go to the articles</ButtonLink>
    </>
  );
  return (
    <DeadEnd title="This page could not be shown" actions={actions}>
      Saved work is safe, and runs go on by themselves. If it happens again, check that the server is running
      {error.digest ? ` and look for ${error.digest} in its log.` : "."}
    </DeadEnd>
  );
}
