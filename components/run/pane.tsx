"use client";

import { type ComponentProps, type ReactNode, useEffect, useRef } from "react";

type Props = ComponentProps<"section"> & {
  header: ReactNode;
  /** Keeps the newest line in view, until someone scrolls, clicks or tabs into the pane. */
  follow?: boolean;
};

/** A card of fixed height, so that text arriving in one never moves another. */
export function Pane({ header, follow, className = "", children, ...props }: Props): ReactNode {
  const body = useRef<HTMLDivElement>(null);
  const reading = useRef(false);
  const following = useRef(false);
  const letBe = () => {
    reading.current = true;
  };
  useEffect(() => {
    if (!reading.current && (follow || following.current))
      body.current?.scrollTo(0, follow ? body.current.scrollHeight : 0);
    following.current = Boolean(follow);
  });
  return (
    <section className={`flex h-84 min-w-0 flex-col rounded-xl border bg-card ${className}`} {...props}>
      <div className="mx-4 flex items-center gap-2.5 border-b py-3">{header}</div>
      <div
        ref={body}
        onWheelCapture={letBe}
        onPointerDownCapture={letBe}
        onFocusCapture={letBe}
        className="mask-b-from-[calc(100%-1.5rem)] relative min-h-0 flex-1 scroll-pb-6 overflow-y-auto px-4 pb-5 [scrollbar-width:thin]"
      >
        {children}
      </div>
    </section>
  );
}

export function PaneGrid({ children }: { children: ReactNode }): ReactNode {
  return <div className="grid gap-3.5 md:grid-cols-2">{children}</div>;
}
