"use client";

import { useRouter } from "next/navigation";
import { useEffect, useTransition } from "react";

/** Renders the page again on the server for as long as it is mounted and the tab is in view. */
export function AutoRefresh({ seconds = 2 }: { seconds?: number }): null {
  const router = useRouter();
  const [refreshing, startTransition] = useTransition();
  useEffect(() => {
    if (refreshing) return;
    const timer = setInterval(() => {
      if (!document.hidden && navigator.onLine) startTransition(() => router.refresh());
    }, seconds * 1000);
    return () => clearInterval(timer);
  }, [router, seconds, refreshing]);
  return null;
}
