"use client";

import { useLinkStatus } from "next/link";
import type { ReactNode } from "react";

/**
 * Inside a link, shows a bar across the window while its page loads.
 * A `loading.tsx` would do it too, but makes a missing page answer 200 and hides content from readers without scripts.
 */
export function LinkProgress(): ReactNode {
  const { pending } = useLinkStatus();
  return (
    pending && <span aria-hidden className="fixed inset-x-0 top-0 z-50 h-0.5 bg-accent motion-safe:animate-pulse" />
  );
}
