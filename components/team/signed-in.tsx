"use client";

import Link from "next/link";
import type { ReactNode } from "react";
import type { Outcome } from "#lib/domain/problem";
import { ActionButton } from "../ui/action-button";

export function SignedIn({ name, signOut }: { name: string; signOut: () => Promise<Outcome> }): ReactNode {
  return (
    <>
      <Link
        href="/settings/account"
        dir="auto"
        className="max-w-24 truncate py-1 text-muted hover:text-ink sm:max-w-48"
      >
        {name}
      </Link>
      {/* A whole new page, so that Back finds nothing private in the router's cache. */}
      <ActionButton variant="quiet" size="small" action={signOut} onDone={() => location.assign("/sign-in")}>
        Sign out
      </ActionButton>
    </>
  );
}
