"use client";

import { useRouter } from "next/navigation";
import { useEffect, useTransition } from "react";

/** Renders the page again on the server for as long as it is mounted and the tab is in view. */
export function AutoRefresh({ seconds = 2 }: { seconds?: number }): null {
  const router = useRouter();
  const [refreshing, startTransition] = useTransition();
  useEffect(() => {
    if (refreshing) return;
    const stopped = new AbortController();
    const timer = setInterval(async () => {
      if (document.hidden) return;
      // When a refresh fails, Next.js reloads the page, and the browser's error page would outlast a restart.
      const health = await fetch("/api/health", { signal: stopped.signal }).catch(() => null);
      if (health?.ok && !stopped.signal.aborted) startTransition(() => router.refresh());
    }, seconds * 1000);
    return () => {
      stopped.abort();
      clearInterval(timer);
    };
  }, [router, seconds, refreshing]);
  return null;
}
