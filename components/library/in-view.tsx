"use client";

import { type ReactNode, useEffect, useRef } from "react";

/** Scrolls to the first highlight in it when the page opens, and lets the keyboard go on from there. */
export function InView({ children }: { children: ReactNode }): ReactNode {
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const show = () => (box.current?.querySelector("mark") ?? box.current)?.scrollIntoView({ block: "center" });
    box.current?.focus({ preventScroll: true });
    // After the router's own scroll to the top, and again once the fonts have changed the lines' lengths.
    const frame = requestAnimationFrame(() => void document.fonts.ready.then(show));
    return () => cancelAnimationFrame(frame);
  }, []);
  return (
    <div ref={box} tabIndex={-1} className="outline-none">
      {children}
    </div>
  );
}
