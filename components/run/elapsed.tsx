"use client";

import { type ReactNode, useEffect, useState } from "react";

/** From the start to the last event, and on with the clock while the run goes. */
export function Elapsed({ from, to, ticking }: { from: number; to: number; ticking: boolean }): ReactNode {
  const [now, setNow] = useState(to);
  useEffect(() => {
    if (!ticking) return;
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, [ticking]);
  const seconds = Math.max(0, Math.round(((ticking ? Math.max(now, to) : to) - from) / 1000));
  return (
    <span className="tabular-nums">
      {Math.floor(seconds / 60)}:{String(seconds % 60).padStart(2, "0")}
    </span>
  );
}
