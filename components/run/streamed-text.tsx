import type { ReactNode } from "react";

/** Text that is still being written, and has not yet passed the evidence rules. */
export function StreamedText({ text }: { text: string }): ReactNode {
  return (
    <p dir="auto" aria-busy className="whitespace-pre-line font-serif text-base text-muted">
      {text}
      <span aria-hidden className="ms-0.5 inline-block h-4 w-0.5 bg-ink align-[-0.15em] motion-safe:animate-pulse" />
    </p>
  );
}
