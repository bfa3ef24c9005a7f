import type { ReactNode } from "react";

/** Says what is being waited for. */
export function Loading({ children = "Loading…" }: { children?: ReactNode }): ReactNode {
  return (
    <p className="flex items-center gap-2 font-sans text-muted text-sm">
      <span aria-hidden className="size-3 shrink-0 rounded-full border-2 border-t-accent motion-safe:animate-spin" />
      {children}
    </p>
  );
}

export function ProgressBar({ label, value, max }: { label: string; value: number; max: number }): ReactNode {
  return (
    <progress
      aria-label={label}
      value={value}
      max={max || 1}
      className="block h-1 w-full appearance-none overflow-hidden rounded-full bg-line [&::-moz-progress-bar]:bg-accent [&::-webkit-progress-bar]:bg-line [&::-webkit-progress-value]:bg-accent [&::-webkit-progress-value]:transition-[width]"
    />
  );
}
